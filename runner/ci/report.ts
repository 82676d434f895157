import { EXIT_CODES } from '../../evidence/causes.ts';
import { plainText } from '../../evidence/plain-text.ts';
import { findProjectRoot } from '../../manifests/policy.ts';
import type { Variables } from '../../manifests/secret.ts';
import { Git } from '../base/git.ts';
import { gatewayClient } from '../oidc/gateway-client.ts';
import { GATED_EVENTS } from '../oidc/gateway-protocol.ts';
import { annotate, type SealedRun, setOutputs, summarise } from './github-job.ts';

/** Returns false if a gateway is in use and did not accept the handoff. */
async function postCheck(run: SealedRun, env: Variables, say: (line: string) => void): Promise<boolean> {
  if (!env.GREENROOM_GATEWAY || !GATED_EVENTS.some((event) => event === env.GITHUB_EVENT_NAME)) return true;
  const gateway = gatewayClient(env);
  if (!gateway) {
    say('No Check is posted: this job has no OIDC token. It is a fork\'s, or lacks "id-token: write".');
    return true;
  }
  try {
    const { conclusion, objections } = await gateway.report(run.handoff, run.digest);
    say(conclusion ? `The gateway posted the Check: ${conclusion}.` : 'The Check waits for the other shards.');
    for (const objection of objections) say(objection);
    return objections.length === 0;
  } catch (error) {
    say(`The Check was not posted. ${(error as Error).message}`);
    return false;
  }
}

/** The project's path in the repository. GitHub resolves an annotation's file from the repository's root. */
async function prefixOf(cwd: string, env: Variables): Promise<string> {
  try {
    return await new Git(findProjectRoot(cwd), env).line(['rev-parse', '--show-prefix']);
  } catch {
    // With no repository or no project, an annotation still shows in the job.
    return '';
  }
}

/** Reports a run to the CI job, if any, and returns the exit code. A dry run posts nothing. */
export async function reportToCi(
  run: SealedRun,
  { cwd, env }: { cwd: string; env: Variables },
  print: (text: string) => void,
): Promise<number> {
  const { handoff } = run;
  const isAccepted = handoff.run.dryRun || (await postCheck(run, env, (line) => print(`${plainText(line)}\n`)));
  if (!handoff.run.dryRun) {
    if (env.GITHUB_ACTIONS === 'true') print(annotate(handoff, await prefixOf(cwd, env)));
    await summarise(run, env);
  }
  const verdict = handoff.verdict === 'passed' && !isAccepted ? 'inconclusive' : handoff.verdict;
  const idle = isAccepted && handoff.goals.length === 0 && (handoff.shard?.selected.length ?? 0) > 0;
  await setOutputs(run, env, { verdict, idle });
  return EXIT_CODES[verdict];
}
