import type { WalkContext } from '../../drivers/actions/context.ts';
import { ActionError, type Aim, type Screenshot } from '../../drivers/driver.ts';
import type { Box } from '../../drivers/inspector.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import { causeOf } from '../../evidence/causes.ts';
import type { StepRecord } from '../../evidence/handoff.ts';
import type { Expectation } from '../../oracles/oracle-runner.ts';

const padded = (number: number): string => String(number).padStart(3, '0');

const round = (fraction: number): number => Math.round(fraction * 1e4) / 1e4;

/** How many failed checks get a picture of their own, and how many of a check's nodes are outlined. */
const MAX_SHOWN = { checks: 3, nodes: 20 };

function outlined(screenshot: string | undefined, { x, y, width, height }: Box): StepRecord['target'] {
  return screenshot ? { screenshot, x: round(x), y: round(y), width: round(width), height: round(height) } : undefined;
}

/** Takes one walk's screenshots, masked, and gives their paths in the bundle. */
export class Screenshots {
  latest: string | undefined;
  readonly #context: WalkContext;
  readonly #bundle: BundleWriter;
  readonly #folder: string;
  #latestScreen: Screen | undefined;
  readonly #writing: Promise<void>[] = [];
  #pngs = 0;

  constructor(context: WalkContext, bundle: BundleWriter, folder: string) {
    this.#context = context;
    this.#bundle = bundle;
    this.#folder = folder;
  }

  async capture(): Promise<Uint8Array> {
    return (await this.#take())();
  }

  /** Resolves once every picture so far is in the bundle. One that cannot be written has stopped the walk by then. */
  async flush(): Promise<void> {
    await Promise.all(this.#writing.splice(0));
  }

  ofStep(screen: Screen, number: number): Promise<string | undefined> {
    return this.#save(screen, padded(number));
  }

  /** Where a step's target is: on the latest screenshot, or on a new one if the page has scrolled or navigated since. */
  async ofTarget(screen: Screen, { box, scrolled }: Aim, number: number): Promise<StepRecord['target']> {
    const isCurrent = !scrolled && screen.url === this.#latestScreen?.url;
    const screenshot = isCurrent ? this.latest : await this.#save(screen, `${padded(number)}-before`);
    return outlined(screenshot, box);
  }

  /** Scrolls to what each failed check read, which may be far down the page, and makes a picture of it the evidence. */
  async ofFailedChecks(expectations: readonly Expectation[]): Promise<void> {
    const { driver } = this.#context;
    const failed = expectations.filter(({ kind, result }) => kind !== 'through' && result?.nodes && !result.holds);
    // The first check is the cause, so its picture is taken last and becomes the latest.
    for (const [index, each] of [...failed.slice(0, MAX_SHOWN.checks).entries()].reverse()) {
      const screen = await driver.observe();
      const nodes = each.result?.nodes?.filter(({ role }) => role !== 'frame').slice(0, MAX_SHOWN.nodes) ?? [];
      const box = screen.dialog ? undefined : await driver.inspector?.show(nodes);
      each.target = box && outlined(await this.#save(screen, `check-${index + 1}`), box);
      each.screenshot = each.target?.screenshot ?? each.screenshot;
    }
  }

  /** A screenshot of exactly this screen, for a claim about it. */
  async of(screen: Screen, name: string): Promise<string | undefined> {
    return screen === this.#latestScreen ? this.latest : this.#save(screen, name);
  }

  /** For a picture that is masked already. A Playwright test may use one name twice. */
  async savePng(name: string, png: Uint8Array): Promise<string> {
    const path = `${this.#folder}/visual-${++this.#pngs}-${name}.png`;
    await this.#bundle.write(path, png);
    return path;
  }

  #take(): Promise<Screenshot> {
    const { driver, privacy } = this.#context;
    return driver.screenshot((screen) => privacy.secretNodes(screen));
  }

  /** The walk goes on while the picture is masked and written. */
  async #save(screen: Screen, name: string): Promise<string | undefined> {
    const picture = await this.#take().catch((error: unknown) =>
      error instanceof ActionError ? undefined : Promise.reject(error),
    );
    if (!picture) return undefined;
    const path = `${this.#folder}/${name}.jpg`;
    const writing = picture().then((jpeg) => this.#bundle.write(path, jpeg));
    this.#writing.push(writing.catch((error: unknown) => this.#context.activity.stop(causeOf(error))));
    this.#latestScreen = screen;
    this.latest = path;
    return path;
  }
}
