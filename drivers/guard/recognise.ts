// Puts controls, questions, requests and writes to the table of rules.

import type { Screen, ScreenNode } from '../screen/screen.ts';
import { isCommandLink } from './command-links.ts';
import { ControlFacts } from './control.ts';
import { isMultiline } from './layout.ts';
import { FoldedText } from './phrases.ts';
import { RequestFacts } from './request-facts.ts';
import { type OutgoingRequest, oncePerGrant, type RequiredGrant } from './required-grants.ts';
import { matching, needsOf, RULES, type Rule } from './rules.ts';
import { accountActionOf } from './signup-features.ts';
import { MAX_MESSAGE_LENGTH } from './surroundings.ts';
import { buttonForEnter, type Trigger } from './trigger.ts';
import type { Write } from './write-facts.ts';

const isHarmless = ({ verdict }: Rule): boolean => verdict === 'session' || verdict === 'content';

/** What activating a button, link, clickable, toggle or menu item may commit. */
export function recogniseControl(screen: Screen, node: ScreenNode, rules = RULES): RequiredGrant[] {
  const control = new ControlFacts(screen, node);
  if (node.role === 'switch') return needsOf(matching(rules, 'switch', control));
  if (control.isChoice) return [];
  const isUnexplained = accountActionOf(control) === 'unexplained';
  const asked = questionFor(control);
  const request = requestOf(control);
  return oncePerGrant([
    ...needsOf([
      ...(control.maySubmit
        ? matching(rules, 'fields', { control, fields: control.around.sentFields, isUnexplained })
        : []),
      ...matching(rules, 'control', control),
      ...(asked ? matching(rules, 'question', { text: asked, isNative: false }) : []),
    ]),
    ...(request ? recogniseRequest(request, rules) : []),
  ]);
}

/** What pressing Enter in a field may commit. */
export function recogniseEnter(screen: Screen, field: ScreenNode, rules = RULES): RequiredGrant[] {
  const control = new ControlFacts(screen, field);
  const { form, nearFields, formFields } = control.around;
  // A search, filter or coupon field outside any form is unrelated to the buttons near it.
  if (!form && !formFields.card && (field.role === 'searchbox' || control.name.says('transient', 'detachable')))
    return [];
  const button = buttonForEnter(control);
  const sent = form || button ? formFields : nearFields;
  // The button's name says better than the field's whether a bank account pays.
  const fields = { ...sent, card: sent.card || formFields.card, bank: sent.bank && !button };
  const request = requestOf(control);
  return oncePerGrant([
    ...(button ? recogniseControl(screen, button, rules) : request ? recogniseRequest(request, rules) : []),
    ...needsOf(matching(rules, 'fields', { control, fields, isUnexplained: !button })),
  ]);
}

/** What accepting a native confirm or prompt may commit. `opener` tells a cart line from a stored record. */
export function recogniseDialog(message: string, opener?: ControlFacts, rules = RULES): RequiredGrant[] {
  const text = new FoldedText(message.slice(0, MAX_MESSAGE_LENGTH));
  return needsOf(matching(rules, 'question', { text, isNative: true, opener }));
}

/** What a request may commit, whatever set it off. */
export function recogniseRequest(request: OutgoingRequest, rules = RULES): RequiredGrant[] {
  const facts = new RequestFacts(request);
  return facts.isInert ? [] : needsOf(matching(rules, 'request', facts));
}

/** What an input may commit even if it sends nothing. */
export function recogniseTrigger(
  { gesture, control, field, message, opener }: Trigger,
  rules = RULES,
): RequiredGrant[] {
  if (message !== undefined) return recogniseDialog(message, opener?.control, rules);
  if (field) return recogniseEnter(field.screen, field.node, rules);
  const isActivated = gesture === 'press' || gesture === 'drop' || control?.node.role === 'switch';
  return control && isActivated && gesture !== 'key' ? recogniseControl(control.screen, control.node, rules) : [];
}

export type Judgement =
  /** It only reads, so it is no write at all. */
  | { verdict: 'read' }
  /** `isNamed` says that the request alone shows it, whatever set it off. */
  | { verdict: 'commit'; needs: RequiredGrant[]; isNamed: boolean }
  | { verdict: 'harmless'; rules: string[]; changesContent: boolean }
  | { verdict: 'unknown' };

/** The one judgement of a write. `committing` is what its trigger was already known to commit. */
export function judgeWrite(write: Write, committing: readonly RequiredGrant[] = [], rules = RULES): Judgement {
  const { request, trigger, isTelemetry } = write;
  if (request.isInert) return { verdict: 'read' };
  const isWrite = request.isWrite || (request.method === 'GET' && isCommandLink(request.sent.url, labelOf(write)));
  // A GET is the trigger's own doing only if it is the link's or the form's.
  const own = request.isWrite || request.kind === 'navigation' || !write.isFollowUp ? write : { request };
  const matched = isWrite && !isTelemetry ? matching(rules, 'write', own) : [];
  const harmless = matched.filter(isHarmless);
  const named = matching(rules, 'request', request).filter(
    ({ id }) => !harmless.some(({ overrules }) => overrules.includes(id)),
  );
  const isUpkeep = harmless.some(({ id }) => id === 'socket-upkeep');
  const implied = isWrite && !isTelemetry && !isUpkeep ? [...committing, ...needsOf(matched)] : [];
  const needs = oncePerGrant([...needsOf(named), ...implied]);
  if (needs.length > 0) return { verdict: 'commit', needs, isNamed: named.length > 0 };
  if (!isWrite) return { verdict: 'read' };
  if (harmless.length > 0) {
    const changesContent = !harmless.some(({ verdict }) => verdict === 'session');
    return { verdict: 'harmless', rules: harmless.map(({ id }) => id), changesContent };
  }
  const suspected = trigger && request.isWrite && !isTelemetry ? needsOf(matching(rules, 'unknown', write)) : [];
  return suspected.length > 0 ? { verdict: 'commit', needs: suspected, isNamed: false } : { verdict: 'unknown' };
}

/** The same for a write that the manifest lists as harmless. Only what `guarded` says of its trigger still counts. */
export function judgeUnguarded(write: Write, committing: readonly RequiredGrant[]): Judgement {
  const judged = judgeWrite(write, committing, RULES.filter(isHarmless));
  if (judged.verdict === 'read' || judged.verdict === 'commit') return judged;
  return { verdict: 'harmless', rules: judged.verdict === 'harmless' ? judged.rules : [], changesContent: false };
}

/** The words of the link that a request follows. */
function labelOf({ trigger, request }: Write): string {
  const control = trigger?.control;
  return control?.destination?.href === request.sent.url ? control.name.words.join(' ') : '';
}

function questionFor(control: ControlFacts): FoldedText | undefined {
  if (!control.hasGenericName || control.destination) return undefined;
  const { message, sentFields } = control.around;
  return (message.isDialog || message.isQuestion) && sentFields.count === 0 ? message.wording : undefined;
}

/** The request of the control's link or form. */
function requestOf(control: ControlFacts): OutgoingRequest | undefined {
  const { node, name, screen } = control;
  const link = control.destination;
  if (link) return { kind: 'navigation', method: 'GET', url: link.href };
  if (!node.submits && !node.field) return undefined;
  const { form } = control.around;
  const formAction = form?.node?.action;
  const action = node.action ?? formAction;
  // A script may submit the form elsewhere, so a clearly harmless name overrides the form's action URL.
  if (!action || !URL.canParse(action.url, screen.url) || name.says('signIn', 'harmless', 'toCheckout', 'askForMoney'))
    return undefined;
  const method = action.method.toUpperCase();
  const url = new URL(action.url, screen.url).href;
  // Settings may be about signing up, so their form is judged once its fields are known.
  if ((method === 'GET' && url === screen.url) || (name.says('save') && control.around.urlPath.says('settings')))
    return undefined;
  const hasTextArea = form?.fields.some(isMultiline);
  const body = { ...(hasTextArea && { text: 'written' }), ...formAction?.hidden, ...action.hidden };
  return { kind: 'navigation', method, url, body };
}
