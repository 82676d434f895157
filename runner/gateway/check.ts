import { posix } from 'node:path';
import * as z from 'zod';
import type { Outcome } from '../../evidence/causes.ts';
import { type Handoff, handoffSchema } from '../../evidence/handoff.ts';
import { mergeHandoffs } from '../../evidence/merge.ts';
import { annotationsOf } from '../../evidence/reports/annotations.ts';
import { markdownSummary, markdownText } from '../../evidence/reports/markdown.ts';
import { caveats, tally } from '../../evidence/reports/wording.ts';
import { InputError } from '../../manifests/input-error.ts';
import { GATEWAY_LIFETIME_MS } from '../../manifests/timeouts.ts';
import type { CheckReply } from '../oidc/gateway-protocol.ts';
import { headAndBaseOf, objectionsTo } from './audit.ts';
import type { Run } from './auth.ts';
import { ExpiringMap } from './expiring-map.ts';
import { type CheckRun, type GitHubApp, openRepository } from './github.ts';
import { HttpError, parseBody } from './http-error.ts';

const CHECK_NAME = 'Greenroom';
/** GitHub's limits for one request. */
const MAX_TEXT_BYTES = 65_535;
const MAX_ANNOTATIONS = 50;
/** Keeps the summary within its limit, whatever a handoff holds. */
const MAX_LINE_LENGTH = 1000;
/** The largest matrix that GitHub runs. */
const MAX_SHARDS = 256;

/** Never `neutral` or `skipped`: a required Check passes on those. */
const CONCLUSIONS: Record<Outcome, CheckRun['conclusion']> = {
  passed: 'success',
  failed: 'failure',
  blocked: 'action_required',
  inconclusive: 'failure',
};

const reportSchema = z.strictObject({
  handoff: handoffSchema
    .refine(({ run }) => !run.dryRun, 'A dry run posts nothing.')
    .refine(({ shard }) => !shard || (shard.index <= shard.total && shard.total <= MAX_SHARDS), 'No such shard.'),
  /** The SHA-256 of the bundle's integrity record. */
  digest: z.string().regex(/^[\da-f]{64}$/),
});

type Report = z.output<typeof reportSchema>;

function outputOf(handoff: Handoff, digests: string[], objections: string[], directory: string): CheckRun['output'] {
  const line = (text: string): string => markdownText(text.slice(0, MAX_LINE_LENGTH));
  const summary = [
    ...objections.map((objection) => `**Not accepted:** ${line(objection)}`),
    ...caveats(handoff).map(line),
    `URL walked: ${line(handoff.provenance.url)}`,
    `Bundle digest (SHA-256): ${digests.map((digest) => `\`${digest}\``).join(', ')}`,
  ];
  return {
    title: objections.length > 0 ? 'The walk was not accepted' : `${handoff.verdict}: ${tally(handoff.goals)}`,
    summary: summary.join('\n\n'),
    text: markdownSummary(handoff, MAX_TEXT_BYTES),
    annotations: annotationsOf(handoff)
      .slice(0, MAX_ANNOTATIONS)
      .map(({ file, line, level, title, message }) => ({
        path: posix.join(directory, file),
        start_line: line,
        end_line: line,
        annotation_level: level,
        title,
        message,
      })),
  };
}

/** Merging recomputes the verdict, so the job's own verdict is never trusted. */
function mergeReports(reports: readonly Report[]): Handoff {
  try {
    return mergeHandoffs(reports.map((report) => report.handoff));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new HttpError('invalid_request_error', `${error.message} Run all jobs of the workflow again.`);
  }
}

/** Returns a function that takes one shard's report, and posts the run's Check once every shard has reported. */
export function checkPoster(app: GitHubApp): (run: Run, body: string) => Promise<CheckReply> {
  // Shard reports are collected here, because any job of the pull request's workflow could replace an artifact.
  const shards = new ExpiringMap<Report>();

  return async (run, body) => {
    const report = parseBody(body, reportSchema, 'Use the same release in the job and the gateway.');
    const github = await openRepository(app, run);
    const { defaultBranch, url } = await github.describe();
    const { head, base } = await headAndBaseOf(run, report.handoff, github, defaultBranch);

    const { repository_id, run_id } = run.claims;
    const { index, total } = report.handoff.shard ?? { index: 1, total: 1 };
    const keyOf = (shard: number): string => [repository_id, run_id, total, shard].join();
    if (total > 1) shards.set(keyOf(index), report, GATEWAY_LIFETIME_MS.shard);
    const reports = total > 1 ? Array.from({ length: total }, (_, at) => shards.get(keyOf(at + 1))) : [report];
    if (!reports.every((part) => part !== undefined)) return { conclusion: null, objections: [] };

    const handoff = mergeReports(reports);
    const objections = await objectionsTo(handoff, base, github);
    const conclusion = objections.length > 0 ? 'failure' : CONCLUSIONS[handoff.verdict];
    const digests = reports.map(({ digest }) => digest);
    await github.postCheck({
      // A Check belongs to a commit. Naming the base keeps a pass against a lax branch from counting for the default.
      name: base === defaultBranch ? CHECK_NAME : `${CHECK_NAME} (${base})`,
      head_sha: head,
      conclusion,
      details_url: `${url}/actions/runs/${run_id}`,
      external_id: run.key,
      output: outputOf(handoff, digests, objections, run.repository.directory),
    });
    return { conclusion, objections };
  };
}
