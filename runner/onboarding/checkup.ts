import { Activity } from '../../drivers/activity.ts';
import type { Platform } from '../../drivers/driver.ts';
import { openPlatform } from '../../drivers/platform.ts';
import { CAUSES, WalkError } from '../../evidence/causes.ts';
import { resolveAccess } from '../../manifests/access.ts';
import type { Environment } from '../../manifests/environment.ts';
import { InputError } from '../../manifests/input-error.ts';
import { capabilitiesOf } from '../../manifests/platforms.ts';
import { readSecret, secretReferences, type Variables } from '../../manifests/secret.ts';
import { MODEL_TIMEOUT_MS } from '../../manifests/timeouts.ts';
import { environmentCause } from '../../oracles/request-causes.ts';
import { hasModel } from '../planners/model/settings.ts';
import type { WalkOptions } from '../run/options.ts';
import { type Plan, planRun } from '../run/plan.ts';
import { loadVariables, redactorFor, secretReader } from '../run/variables.ts';
import { minimalEnvironment, NO_ACCESS, startBareSession } from './first-look.ts';

export interface CheckUpResult {
  subject: 'Node' | 'Files' | 'Secrets' | 'Browser' | 'Simulator' | 'App' | 'Model';
  /** `note` is nothing to fix: the thing is optional, or could not be checked yet. */
  status: 'ok' | 'problem' | 'note';
  /** A problem's text ends with its fix. */
  message: string;
  isBadInput?: boolean;
}

type Diagnosis = Omit<CheckUpResult, 'subject'>;

const ok = (message: string): Diagnosis => ({ status: 'ok', message });
const note = (message: string): Diagnosis => ({ status: 'note', message });
const problem = (message: string): Diagnosis => ({ status: 'problem', message });

function problemFrom(error: unknown): Diagnosis {
  // These two causes name their own fix, and their usual next step is to run this command.
  const needsFix = error instanceof WalkError && error.code !== 'browser_error' && error.code !== 'model_error';
  return {
    ...problem(`${(error as Error).message}${needsFix ? ` ${CAUSES[error.code].next}` : ''}`),
    isBadInput: error instanceof InputError,
  };
}

function checkNode(): Diagnosis {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  return major > 20 || (major === 20 && minor >= 19)
    ? ok(process.version)
    : problem(`${process.version} is too old. Install Node 20.19 or later.`);
}

function checkSecrets({ environment, policy, variables }: Plan): Diagnosis {
  const names = [...new Set(secretReferences([environment, policy.contract.value]).map(({ variable }) => variable))];
  const missing = names.filter((name) => !readSecret(name, name, variables));
  if (missing.length > 0) return problem(`Not set: ${missing.join(', ')}. ${CAUSES.missing_secret.next}`);
  return ok(names.length > 0 ? `set: ${names.join(', ')}` : 'none is needed');
}

async function checkBrowser(platform: Platform, environment: Environment): Promise<Diagnosis> {
  await (await startBareSession(platform, environment, new Activity())).close();
  return ok(
    Object.entries(platform.versions())
      .map((entry) => entry.join(' '))
      .join(', '),
  );
}

async function checkApp(
  platform: Platform,
  { baseUrl: url, app }: Environment,
  isUrlGiven: boolean,
): Promise<Diagnosis> {
  const [reply] = await Promise.allSettled([platform.request({ url })]);
  if (app?.start && !isUrlGiven) {
    if (reply.status === 'rejected') return note(`not running. A walk starts it with: ${app.start}`);
    return problem(`Something already answers at ${url}, where app.start is to listen. ${CAUSES.address_in_use.next}`);
  }
  if (reply.status === 'rejected') throw reply.reason;
  const { status } = reply.value;
  const trouble = environmentCause({ method: 'GET', url, status });
  if (trouble) throw WalkError.from(trouble);
  if (status < 400) return ok(`${url} answers ${status}`);
  return problem(
    `${url} answers ${status}. ${[401, 403, 407].includes(status) ? CAUSES.protection_wall.next : "Check baseUrl, and the app's log."}`,
  );
}

async function checkModel(variables: Variables, model: string | undefined): Promise<Diagnosis> {
  if (!hasModel(variables))
    return note('none is configured, so the scout plans. Set ANTHROPIC_API_KEY to use a model.');
  const { ModelClient } = await import('../planners/model/client.ts');
  const client = new ModelClient(variables, model);
  const signal = AbortSignal.timeout(MODEL_TIMEOUT_MS.doctor);
  const reply = await client
    .send({ messages: [{ role: 'user', content: 'Say OK.' }] }, signal)
    .catch((error: unknown) => {
      throw signal.aborted ? new Error(`${client.trouble?.message} Check ANTHROPIC_BASE_URL and the network.`) : error;
    });
  const { answered, endpoint } = client.routeOf(reply);
  return ok(`${answered} answers at ${endpoint}`);
}

/** Checks each thing that a walk needs, and goes on after a problem. It runs none of the app's commands. */
export async function* checkUp(
  options: Pick<WalkOptions, 'url' | 'envFile' | 'model'> & { cwd: string; env: Variables },
): AsyncGenerator<CheckUpResult> {
  const variables = await loadVariables(options.env, options.envFile, options.cwd);
  const [planned] = await Promise.allSettled([planRun(options)]);
  const plan = planned.status === 'fulfilled' ? planned.value : undefined;
  const redactor = redactorFor(plan?.environment, plan?.policy.contract.value, variables);
  const result = async (
    subject: CheckUpResult['subject'],
    check: () => Diagnosis | Promise<Diagnosis>,
  ): Promise<CheckUpResult> => {
    const diagnosis = await Promise.resolve().then(check).catch(problemFrom);
    return { ...diagnosis, subject, message: redactor.text(diagnosis.message) };
  };
  const unchecked = note('not checked until the problems above are fixed');

  yield result('Node', checkNode);
  yield result('Files', () =>
    planned.status === 'rejected'
      ? problemFrom(planned.reason)
      : ok(`goals: ${planned.value.goals.length}, trails: ${planned.value.trails.size}`),
  );
  yield result('Secrets', () => (plan ? checkSecrets(plan) : unchecked));
  const environment = plan?.environment ?? minimalEnvironment('http://127.0.0.1');
  const [resolved] = plan
    ? await Promise.allSettled([resolveAccess(environment, plan.policy.source, secretReader(variables))])
    : [];
  const access = resolved?.status === 'fulfilled' ? resolved.value : NO_ACCESS;
  const platform = await openPlatform({ environment, access, variables, headed: false, root: plan?.root });
  const { runsIn, hasPages } = capabilitiesOf(environment);
  try {
    yield await result(runsIn, () => checkBrowser(platform, environment));
    if (hasPages)
      yield await result('App', () =>
        resolved?.status === 'rejected'
          ? problemFrom(resolved.reason)
          : plan
            ? checkApp(platform, environment, options.url !== undefined)
            : unchecked,
      );
  } finally {
    await platform.close();
  }
  yield result('Model', () => checkModel(variables, options.model));
}
