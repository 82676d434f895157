import { setTimeout as delay } from 'node:timers/promises';
import * as z from 'zod';
import { WalkError } from '../../evidence/causes.ts';
import { describeTarget } from '../../manifests/target.ts';
import { MAIL_TIMEOUT_MS, SLOW_POLL_MS } from '../../manifests/timeouts.ts';
import { checkSecretField } from '../data/secret-fields.ts';
import { ActionError } from '../driver.ts';
import { collapseSpace } from '../screen/tree.ts';
import { poll } from '../wait.ts';
import type { Action, ActionContext, Inbox } from './context.ts';
import { fillField } from './fields.ts';

/** A value this long in a link is its token. */
const MIN_TOKEN_LENGTH = 16;
/** The surest first: after the word "code", digits that are no year, or capitals with a digit; then six digits anywhere. */
const CODE_SHAPES = [
  /\b(?:code|otp|pin)\b.{0,80}?\b(\d{3}[ -]\d{3}(?![ -]?\d)|\d{5,8}|(?!20\d\d)\d{4})\b/is,
  /\b(?:[Cc]ode|CODE|OTP)\b.{0,80}?\b((?=[A-Z]*\d)(?=\d*[A-Z])[A-Z\d]{5,8})\b/s,
  /\b(\d{6})\b/,
  /\b(?:code|otp|pin)\b\D{0,60}?\b(\d{4})\b/i,
];

const listing = z.object({
  messages: z.array(
    z.object({
      ID: z.string(),
      Subject: z.string(),
      Created: z.string(),
      To: z.array(z.object({ Address: z.string() })).nullable(),
    }),
  ),
});
const message = z.object({ Subject: z.string(), Text: z.string(), HTML: z.string() });
type Message = z.output<typeof message>;

async function ask<Reply>(
  { driver }: ActionContext,
  inbox: Inbox,
  path: string,
  schema: z.ZodType<Reply>,
): Promise<Reply> {
  const { status, json } = await driver.request({ url: `${inbox.url.replace(/\/$/, '')}/api/v1/${path}` });
  const reply = schema.safeParse(json);
  if (!reply.success)
    throw new WalkError('app_unreachable', `The inbox at ${inbox.url} answered ${status}, and not as Mailpit does.`);
  return reply.data;
}

async function waitForMessage(context: ActionContext, inbox: Inbox, to: string, subject: string): Promise<Message> {
  const search = `search?${new URLSearchParams({ query: `to:"${to.replaceAll('"', '')}"` })}`;
  const options = { what: `mail to ${to}`, timeoutMs: MAIL_TIMEOUT_MS, pause: () => delay(SLOW_POLL_MS) };
  const { value: newest } = await poll(context.activity, options, async () => {
    const value = (await ask(context, inbox, search, listing)).messages.find(
      ({ ID, Subject, Created, To }) =>
        !inbox.used.has(ID) &&
        Date.parse(Created) >= inbox.since &&
        Subject.toLowerCase().includes(subject.toLowerCase()) &&
        To?.some(({ Address }) => Address.toLowerCase() === to.toLowerCase()),
    );
    return { value, pending: value ? undefined : 'no new message' };
  });
  if (!newest) throw new ActionError('absent', `no new message for ${to} arrived within ${MAIL_TIMEOUT_MS / 1000} s`);
  inbox.used.add(newest.ID);
  return ask(context, inbox, `message/${encodeURIComponent(newest.ID)}`, message);
}

/** Mail templates escape these characters in an address. */
function unescaped(html: string): string {
  return html.replace(/&(?:amp|#(x[\da-f]{1,4}|\d{1,5}));/gi, (_entity, code?: string) =>
    code ? String.fromCodePoint(Number(`0${code}`)) : '&',
  );
}

/** If the step gives no words, the link is the one that carries a token. */
function linkIn({ Text, HTML }: Message, words: string, { isAllowed }: ActionContext): string {
  const anchors = [...HTML.matchAll(/<a\s[^>]*?href=["']([^"']+)["'][^>]*>(.*?)<\/a>/gis)].map(
    ([, href = '', label = '']) => ({
      href: unescaped(href),
      label: collapseSpace(unescaped(label.replace(/<[^>]*>/g, ''))),
    }),
  );
  const written = (Text.match(/https?:\/\/[^\s<>"')\]]*[^\s<>"')\].,]/g) ?? []).map((href) => ({ href, label: '' }));
  const wanted = [...anchors, ...written].filter(
    ({ href, label }) =>
      /^https?:/.test(href) &&
      URL.canParse(href) &&
      (words ? `${href} ${label}`.toLowerCase().includes(words.toLowerCase()) : tokensIn(href).length > 0),
  );
  const [link, another] = new Set(wanted.map(({ href }) => new URL(href).href).filter(isAllowed));
  if (another)
    throw new ActionError(
      'ambiguous',
      'the message has several such links. Give "link" more of the text or address of one',
    );
  if (link) return link;
  // A link to an unlisted host is returned too. Containment then stops the request and names the host.
  if (wanted[0]) return wanted[0].href;
  throw new ActionError('absent', 'the message has no such link');
}

function tokensIn(link: string): string[] {
  const { pathname, searchParams, hash } = new URL(link);
  return [...pathname.split('/'), ...searchParams.values(), ...hash.split(/[#/=&]/)].filter(
    (part) => part.length >= MIN_TOKEN_LENGTH && /\d/.test(part),
  );
}

function codeIn({ Subject, Text }: Message): string {
  const text = `${Subject}\n${Text}`.replace(/https?:\S+/g, '');
  const code = CODE_SHAPES.map((shape) => shape.exec(text)?.[1]).find(Boolean);
  if (!code) throw new ActionError('absent', 'the message has no code of four to eight characters');
  return code.replace(/[ -]/, '');
}

export const mail: Action<'mail'> = {
  describe: ({ to, codeInto }) => (codeInto ? `code for ${to} into ${describeTarget(codeInto)}` : `link for ${to}`),
  rewrite: (value, { target, text }) => ({
    ...value,
    to: text(value.to),
    ...(value.codeInto && { codeInto: target(value.codeInto) }),
  }),
  effect: () => 'submits',
  async perform({ to, subject = '', link = '', codeInto }, context) {
    const { inbox, data, privacy, driver } = context;
    if (!inbox)
      throw new ActionError('invalid', 'the manifest names no inbox. Add "inbox" with the address of Mailpit');
    const address = data.forMatching(to);
    if (!/^\{\{[\w-]+\}\}$/.test(data.generalise(address)))
      throw new ActionError('invalid', `${to} is not in the goal's data, so its mail is not read`);
    const received = await waitForMessage(context, inbox, address, data.text(subject));
    if (!codeInto) {
      const url = linkIn(received, link === 'true' ? '' : data.text(link), context);
      for (const token of tokensIn(url)) privacy.redactor.learn(token);
      return driver.open(url);
    }
    const code = codeIn(received);
    privacy.redactor.learn(code);
    await fillField(context, codeInto, '', async ({ screen, node }) => {
      checkSecretField('code', { fields: [], hosts: [] }, screen, node, context.baseUrl);
      return { text: code, isSecret: true };
    });
  },
};
