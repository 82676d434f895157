import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BundleWriter } from '../../evidence/bundle/writer.ts';
import { decisionFor, PASSED, verdictOf } from '../../evidence/causes.ts';
import { handoffSchema } from '../../evidence/handoff.ts';
import { conclusion, unwalked } from '../../evidence/results.ts';

const folders = [];
process.once('exit', () => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'greenroom-test-')));
  return folders.at(-1);
}

/** A goal of three steps that ends with the cause `code`, or passes. */
export function sampleGoal(id, code?, changes = {}) {
  const shot = (index) => `goals/${id}/00${index}.jpg`;
  const step = (index, summary, action?) => ({
    summary,
    screenshot: shot(index),
    planner: 'trail',
    url: 'http://127.0.0.1:4173/cart',
    durationMs: 120,
    ...(action && { action, target: { screenshot: shot(index - 1), x: 0.25, y: 0.5, width: 0.2, height: 0.1 } }),
  });
  return {
    id,
    name: id,
    intent: 'Buy one blue mug.',
    start: '/',
    grants: [],
    ...unwalked({ code: 'interrupted', message: '' }),
    ...conclusion(code ? decisionFor({ code, message: `It ended with ${code}.` }) : PASSED, [shot(2)]),
    planner: 'trail',
    durationMs: 1500,
    steps: [
      step(0, 'open /'),
      step(1, 'click Add to cart', { click: 'Add to cart' }),
      step(2, 'click Cart', { click: 'Cart' }),
    ],
    claims: [
      {
        summary: 'text: Thank you',
        holds: !code,
        observed: code ? 'Declined' : 'Thank you',
        evidence: [shot(2)],
        kind: 'expect',
        oracles: [{ text: 'Thank you' }],
      },
    ],
    flaky: false,
    attempts: [],
    ...changes,
  };
}

export function sampleHandoff(goals = [sampleGoal('checkout')], provenance = {}) {
  return handoffSchema.parse({
    version: 1,
    verdict: verdictOf(goals),
    run: { id: '20270102T120000000Z-abcd', startedAt: '2027-01-02T12:00:00.000Z', durationMs: 2500, dryRun: false },
    provenance: {
      sourceCommit: null,
      baseCommit: null,
      policy: { source: 'worktree', environmentSha256: 'a'.repeat(64), contractSha256: 'b'.repeat(64) },
      url: 'http://127.0.0.1:4173',
      containment: 'enforced',
      models: [],
      versions: { greenroom: '0.1.0' },
      ...provenance,
    },
    goals,
    omitted: [],
  });
}

/** A failed run with `text` in every field that a page, a model or a user controls. */
export function handoffSaying(text) {
  const goal = sampleGoal('checkout', 'oracle_false');
  const guarded = { grant: 'purchase', by: 'control', what: text, reason: text, step: 1 };
  Object.assign(goal, {
    intent: text,
    account: text,
    proposal: text,
    cause: { ...goal.cause, message: text, next: text, paste: text },
    trace: 'goals/checkout/trace.json',
    steps: goal.steps.map((step) => ({ ...step, summary: text, url: text, note: text })),
    claims: [{ ...goal.claims[0], summary: text, observed: text }],
    contained: [{ host: text, rule: 'unlisted', channel: text, step: 1, url: text, via: [text], count: 1 }],
    refusals: [guarded],
    committed: [guarded],
    findings: [{ kind: 'console_error', message: text, step: 1, count: 2 }],
    redactions: { [`kind ${text}`]: 1 },
    trail: { status: 'proposed', path: text, diff: text },
  });
  const models = [{ provider: text, endpoint: text, requested: text, answered: text }];
  return { ...sampleHandoff([goal], { url: text, models }), omitted: [{ id: text, reason: text }] };
}

/** The trace for `handoffSaying`. */
export function traceSaying(text) {
  const step = {
    requests: [
      {
        method: text,
        url: text,
        kind: 'call',
        atMs: 5,
        status: 500,
        note: text,
        failed: true,
        sent: text,
        reply: text,
      },
    ],
    console: [{ level: text, text, source: text, stack: text, atMs: 9 }],
    callLog: [text],
    outline: text,
    appLog: [{ text, atMs: 7 }],
    omitted: { requests: 1, console: 1, appLog: 1 },
  };
  return { version: 1, steps: [step, step, step] };
}

export async function sealSample(handoff = sampleHandoff(), dir = join(scratchFolder(), 'bundle'), image = 'jpeg') {
  const writer = await BundleWriter.create(dir);
  for (const { screenshot } of handoff.goals.flatMap((goal) => goal.steps)) await writer.write(screenshot, image);
  for (const { trace, intent } of handoff.goals)
    if (trace) await writer.write(trace, JSON.stringify(traceSaying(intent)));
  return { dir, digest: await writer.seal(handoff) };
}

/** Changes a file and its entry in the record, as anyone who can write to the folder could. */
export function forge(dir, path, content) {
  const record = JSON.parse(readFileSync(join(dir, 'integrity.json'), 'utf8'));
  record.files[path] = createHash('sha256').update(content).digest('hex');
  writeFileSync(join(dir, path), content);
  writeFileSync(join(dir, 'integrity.json'), JSON.stringify(record));
}
