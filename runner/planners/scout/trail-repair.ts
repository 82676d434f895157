import { describeStep, rewriteStep, targetsOf } from '../../../drivers/actions/perform.ts';
import type { ScreenNode } from '../../../drivers/screen/screen.ts';
import { FITS_USE, findTargets, type TargetUse } from '../../../drivers/screen/targets.ts';
import { cleanName } from '../../../drivers/screen/text.ts';
import { isControl, nameOf } from '../../../drivers/screen/tree.ts';
import type { Target } from '../../../manifests/target.ts';
import { OPTIONAL_TARGET_TIMEOUT_MS, SEEN_TARGET_TIMEOUT_MS } from '../../../manifests/timeouts.ts';
import { actionKind, type Step } from '../../../manifests/trail.ts';
import type { Handover, PlannerApi, PlannerResult, StepResult } from '../planner.ts';
import { consentBannersAround, TARGET_USES } from '../recording.ts';
import { isRewording, meaningOf, nameIn } from '../rewording.ts';
import { type Control, PageModel } from '../search/page-model.ts';
import { has, LABELS } from '../search/words.ts';
import { isControlOf, itemIn } from '../subjects.ts';
import { withData } from './values.ts';

const PLACE = /\b(from|in|of|on|for|under)\b[^.,;]*/gi;

/** Takes the rest of a trail step for step. All that it may change is a reworded name, and a new cookie banner. */
export function repairTrail(api: PlannerApi, handover: Handover): Promise<PlannerResult> {
  return new TrailRepair(api, handover).run();
}

function useOf(step: Step): TargetUse {
  return TARGET_USES[actionKind(step)] ?? (step.fill || step.select ? 'fill' : step.upload ? 'upload' : 'any');
}

class TrailRepair {
  readonly #api: PlannerApi;
  readonly #handover: Handover;
  readonly #route: Step[] = [];
  /** Each new target, with the lost one that it stands for. */
  readonly #replaced = new Map<string, string>();

  constructor(api: PlannerApi, handover: Handover) {
    this.#api = api;
    this.#handover = handover;
  }

  async run(): Promise<PlannerResult> {
    const { remaining, reason } = this.#handover;
    const giveUp = (message: string): PlannerResult => ({ cause: { code: 'trail_drifted', message } });
    // The trail ran to its end and left a dialog open. The answer is for a person to choose.
    if (remaining.length === 0) return giveUp(reason);
    for (const [index, step] of remaining.entries()) {
      const problem = await this.#take(step, index === 0, remaining[index + 1]?.dialog !== undefined);
      const where = index === 0 ? 'it' : `a later step, "${describeStep(step)}" (${problem})`;
      if (problem) return giveUp(`${reason} The scout found no like-for-like repair for ${where}.`);
    }
    const { dialog } = (await this.#api.look()).screen;
    return dialog
      ? giveUp(`${reason} Once repaired, the trail ends while a dialog asks "${dialog.message}".`)
      : { route: this.#route };
  }

  /** Does a step, as written or reworded, and says why if it could not. The replay has already waited for the first. */
  async #take(step: Step, hasWaited: boolean, mayAnswerNext: boolean): Promise<string | undefined> {
    const attempt = async (timeoutMs?: number): Promise<StepResult> => {
      const reworded = step.optional ? undefined : await this.#reworded(step);
      let result = await this.#api.propose(reworded ?? step, { timeoutMs, mayAnswerNext });
      if (step.retry && !result.error && !result.changed) result = await this.#api.propose(reworded ?? step);
      if (!result.error) this.#route.push(reworded ? result.step : step);
      return result;
    };
    const short = SEEN_TARGET_TIMEOUT_MS.scout;
    let { error } = await attempt(step.optional ? OPTIONAL_TARGET_TIMEOUT_MS : hasWaited ? short : undefined);
    if (error && step.optional && error.reason !== 'ambiguous' && error.reason !== 'rejected') {
      this.#route.push(step);
      return undefined;
    }
    // A reworded target may have come while the step waited for the old one.
    if (error?.reason === 'absent' && (await this.#reworded(step))) ({ error } = await attempt(short));
    if (error?.reason === 'covered' && (await this.#answerBanner())) ({ error } = await attempt(short));
    return error?.message;
  }

  async #answerBanner(): Promise<boolean> {
    const page = new PageModel(await this.#api.look());
    const answer = page.controls.find(
      ({ node, url, wording }) =>
        !url && has(wording, LABELS.dismiss) && consentBannersAround(page.view.screen, node).length > 0,
    );
    if (!answer) return false;
    const { step, error } = await this.#api.propose({ click: page.targetFor(answer, 'press'), optional: true });
    if (!error) this.#route.push(step);
    return !error;
  }

  /** The step with each lost target replaced by its rewording. Undefined if none could be. */
  async #reworded(step: Step): Promise<Step | undefined> {
    const page = new PageModel(await this.#api.look());
    let isChanged = false;
    const target = (old: Target): Target => {
      // A target that is there, even disabled or twice, has not been reworded.
      const use = useOf(step);
      const isThere = (node: ScreenNode): unknown =>
        (use !== 'press' && use !== 'fill') || page.tree.closest(node, isControl);
      const replacement = this.#find(old, use, page).some(isThere) ? undefined : this.#replacementFor(old, step, page);
      if (!replacement) return old;
      // Two steps that named different controls must not come to use one, and so send its write again.
      const [key, source] = [replacement, old].map((each) => JSON.stringify(each)) as [string, string];
      if ((this.#replaced.get(key) ?? source) !== source) return old;
      this.#replaced.set(key, source);
      isChanged = true;
      return replacement;
    };
    const reworded = step.waitFor || step.scroll ? step : rewriteStep(step, { target, text: String });
    return isChanged ? reworded : undefined;
  }

  #find(target: Target, use: TargetUse, page: PageModel): ScreenNode[] {
    return findTargets(page.view.screen, withData(target, this.#api.prompt.data), use);
  }

  #replacementFor(old: Target, step: Step, page: PageModel): Target | undefined {
    const { data, allows } = this.#api.prompt;
    const written = typeof old === 'string' ? { name: old } : old;
    if (written.nth !== undefined) return undefined;
    const [use, name, item] = [useOf(step), withData(nameIn(old), data), withData(itemIn(old), data)];
    const inPlace = ({ node }: Control): Target => ({
      ...written,
      ...(written.role && { role: node.role }),
      name: cleanName(nameOf(node)),
    });
    const reworded = page.controls.filter(
      (control) =>
        FITS_USE[use](control.node) &&
        (written.role !== undefined || name !== cleanName(control.label)) &&
        this.#meansTheSame(name, control, page) &&
        this.#find(inPlace(control), use, page).includes(control.node) &&
        (item === '' || isControlOf(item, { screen: page.view.screen, node: control.node })),
    );
    const taken = this.#usedByOtherSteps(page);
    const [control, ...others] = reworded.filter(
      (each) => !taken.has(each.node) && this.#sendsEntries(each, step, page),
    );
    // Links to one address are one choice.
    if (!control || others.some(({ url }) => !url || url !== control.url)) return undefined;
    const becameLink = control.url !== undefined && written.role !== undefined && written.role !== 'link';
    if (becameLink || (control.url && !allows(control.url))) return undefined;
    return written.within ? inPlace(control) : page.targetFor(control, use);
  }

  #meansTheSame(name: string, { node, label }: Control, page: PageModel): boolean {
    const intent = withData(this.#api.prompt.intent, this.#api.prompt.data);
    if (!isRewording(name, label, { headings: page.headingText, intent })) return false;
    // A button's first word is its verb: "Reset settings" is not "Settings".
    if (node.role === 'button' && meaningOf(name)[0] !== meaningOf(label)[0]) return false;
    // A guarded control may gain only the intent's own object: not "account", for "Delete the photo from my account".
    return page.view.commits(node).length === 0 || isRewording(name, label, { intent: intent.replace(PLACE, '') });
  }

  /** A control that another step of the trail names was there before, so it is not the lost one reworded. */
  #usedByOtherSteps(page: PageModel): Set<ScreenNode> {
    const { done, remaining } = this.#handover;
    return new Set(
      [...done, ...remaining].flatMap((step) =>
        targetsOf(step).flatMap((target) => this.#find(target, useOf(step), page)),
      ),
    );
  }

  /** A click that follows an entry must stay with that form. A link or another form's button would leave it unsent. */
  #sendsEntries({ node, url }: Control, step: Step, page: PageModel): boolean {
    const last = [...this.#handover.done, ...this.#route].findLast(
      ({ optional, press }) => !optional && press !== 'Tab',
    );
    if (!step.click || !last || !(last.fill ?? last.select ?? last.upload)) return true;
    const fields = targetsOf(last).flatMap((target) => this.#find(target, useOf(last), page));
    return fields.length === 0 || (!url && fields.some(({ form }) => form === node.form || node.form === undefined));
  }
}
