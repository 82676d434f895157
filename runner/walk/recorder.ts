import { ActionError, type Aim, type Driver } from '../../drivers/driver.ts';
import type { Privacy } from '../../drivers/privacy.ts';
import type { Screen } from '../../drivers/screen/screen.ts';
import type { BundleWriter } from '../../evidence/bundle/writer.ts';
import type { StepRecord } from '../../evidence/handoff.ts';

/** Takes one walk's screenshots, masked, and keeps its list of steps. */
export class Recorder {
  readonly steps: StepRecord[] = [];
  /** The bundle path of the newest screenshot. */
  latest: string | undefined;
  readonly #driver: Driver;
  readonly #privacy: Privacy;
  readonly #bundle: BundleWriter;
  readonly #folder: string;
  #pictured: Screen | undefined;

  constructor(driver: Driver, privacy: Privacy, bundle: BundleWriter, folder: string) {
    this.#driver = driver;
    this.#privacy = privacy;
    this.#bundle = bundle;
    this.#folder = folder;
  }

  picture(): Promise<Uint8Array> {
    return this.#driver.screenshot((screen) => this.#privacy.secretNodes(screen));
  }

  /** The screenshot of the step that is about to be added. */
  afterStep(screen: Screen): Promise<string | undefined> {
    return this.#save(screen, `${this.#number()}.jpg`);
  }

  /** Where the target is: on the last screenshot, or on a new one if the page has scrolled or changed since. */
  async target(screen: Screen, { box, scrolled }: Aim): Promise<StepRecord['target']> {
    const isPictured = !scrolled && screen.url === this.#pictured?.url;
    const screenshot = isPictured ? this.latest : await this.#save(screen, `${this.#number()}-before.jpg`);
    const round = (fraction: number): number => Math.round(fraction * 1e4) / 1e4;
    return screenshot
      ? { screenshot, x: round(box.x), y: round(box.y), width: round(box.width), height: round(box.height) }
      : undefined;
  }

  /** A screenshot of this very screen, for a claim about it. */
  async of(screen: Screen, name: string): Promise<string | undefined> {
    return screen === this.#pictured ? this.latest : this.#save(screen, `${name}.jpg`);
  }

  #number(): string {
    return String(this.steps.length + 1).padStart(3, '0');
  }

  async #save(screen: Screen, name: string): Promise<string | undefined> {
    const picture = await this.picture().catch((error: unknown) =>
      error instanceof ActionError ? undefined : Promise.reject(error),
    );
    if (!picture) return undefined;
    const path = `${this.#folder}/${name}`;
    await this.#bundle.write(path, picture);
    this.#pictured = screen;
    this.latest = path;
    return path;
  }
}
