import { setTimeout as delay } from 'node:timers/promises';
import { Activity } from '../../drivers/activity.ts';
import type { AppRequest, Platform } from '../../drivers/driver.ts';
import { poll, unlessAborted, type Waiter } from '../../drivers/wait.ts';
import { type CauseCode, WalkError } from '../../evidence/causes.ts';
import { resolveHeaders, type SecretReader } from '../../manifests/access.ts';
import type { Environment } from '../../manifests/environment.ts';
import { hostOf, isLoopback } from '../../manifests/hosts.ts';
import type { Variables } from '../../manifests/secret.ts';
import { childEnvironment } from '../../manifests/secret.ts';
import { APP_TIMEOUT_SECONDS, QUICK_POLL_MS, SLOW_POLL_MS } from '../../manifests/timeouts.ts';
import { violationCause } from '../../oracles/outcome.ts';
import { CommandOutput } from '../app-output.ts';
import { Command } from './command.ts';

const QUOTED_LINES = 5;

export interface AppOptions extends Waiter {
  environment: Environment;
  root: string;
  variables: Variables;
  readSecret: SecretReader;
  note(message: string): void;
  /** Called with each command's last output when the command has ended. */
  log(lines: string[]): void;
  /** The started app has exited by itself. */
  onExit(cause: WalkError): void;
}

/** The app's own commands, and Greenroom's requests to it outside any goal. */
export class App {
  /** What `app.start` prints. */
  readonly output = new CommandOutput();
  readonly #platform: Platform;
  readonly #options: AppOptions;
  readonly #running = new Set<Command>();

  constructor(platform: Platform, options: AppOptions) {
    this.#platform = platform;
    this.#options = options;
  }

  /** With --url, the commands run only for a local address at which nothing answers yet. */
  async start(isUrlGiven: boolean): Promise<void> {
    const { app, baseUrl } = this.#options.environment;
    if (!app) return;
    const isTaken = (): Promise<boolean> => this.#statusOf(baseUrl, true).then((status) => status !== undefined);
    const isOurs = !isUrlGiven || (isLoopback(hostOf(baseUrl).name) && !(app.start && (await isTaken())));
    if (isOurs && app.prepare) await this.#run('prepare', app.prepare, 'app_command_failed');
    if (!isOurs || !app.start) return this.#waitUntilReady(app.ready.length > 0 ? [baseUrl, ...app.ready] : []);
    if (!isUrlGiven && (await isTaken()))
      throw new WalkError(
        'address_in_use',
        `Something already answers at ${baseUrl}, so it would not be this build that is walked.`,
      );
    this.#options.note(`Starting the app: ${app.start}`);
    const server = this.#spawn(app.start, this.output);
    let isReady = false;
    void server.ended.then((how) => {
      // Exit code 0 is a command that has left the app running behind it, as "docker compose up -d" does.
      if (!how || !this.#running.has(server)) return;
      this.#options.onExit(
        new WalkError(
          isReady ? 'app_unreachable' : 'app_command_failed',
          `app.start ended with ${how}.${quoteOutput(server)}`,
        ),
      );
    });
    await this.#waitUntilReady([baseUrl, ...app.ready]);
    isReady = true;
  }

  async reset(): Promise<void> {
    const { reset, baseUrl } = this.#options.environment;
    if (reset?.command) await this.#run('reset', reset.command, 'reset_failed');
    if (!reset?.request) return;
    const { method, path, headers, json } = reset.request;
    const { status } = await this.#request({
      method,
      json,
      url: new URL(path, baseUrl).href,
      headers: resolveHeaders(headers, this.#options.readSecret),
    }).catch((error: unknown) => {
      throw error instanceof WalkError && error.code === 'app_unreachable'
        ? new WalkError('reset_failed', `The reset request failed. ${error.message}`)
        : error;
    });
    if (status >= 300)
      throw new WalkError('reset_failed', `The reset request, ${method} ${path}, was answered ${status}.`);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#running].map((command) => this.#end(command)));
  }

  #spawn(line: string, output?: CommandOutput): Command {
    const { root, variables, environment } = this.#options;
    const command = new Command(line, { cwd: root, env: childEnvironment(variables, environment.app?.env) }, output);
    this.#running.add(command);
    return command;
  }

  async #end(command: Command): Promise<void> {
    this.#running.delete(command);
    await command.stop();
    this.#options.log(command.output.lastLines());
  }

  async #run(name: 'prepare' | 'reset', line: string, code: CauseCode): Promise<void> {
    const seconds = this.#options.environment.app?.timeout ?? APP_TIMEOUT_SECONDS[name];
    if (name === 'prepare') this.#options.note(`Preparing the app: ${line}`);
    const command = this.#spawn(line);
    const how = await unlessAborted(
      this.#options.signal,
      Promise.race([command.ended, delay(seconds * 1000, `no result in ${seconds} s`, { ref: false })]),
    );
    // What a successful command left running, such as a database, lasts until the run ends.
    if (!how && name === 'prepare') return;
    await this.#end(command);
    if (how) throw new WalkError(code, `The ${name} command ended with ${how}.${quoteOutput(command)}`);
  }

  async #request(request: AppRequest): ReturnType<Platform['request']> {
    const activity = new Activity();
    return unlessAborted(this.#options.signal, this.#platform.request(request, activity)).catch((error: unknown) => {
      const violation = violationCause(activity.violations, this.#options.environment.allowedHosts);
      throw violation ? WalkError.from(violation) : error;
    });
  }

  /** Undefined if nothing answers. */
  #statusOf(url: string, firstHopOnly = false): Promise<number | undefined> {
    return this.#request({ url, firstHopOnly }).then(
      ({ status }) => status,
      (error: unknown) =>
        error instanceof WalkError && error.code === 'app_unreachable' && !this.#options.signal.aborted
          ? undefined
          : Promise.reject(error),
    );
  }

  async #waitUntilReady(paths: readonly string[]): Promise<void> {
    const { app, baseUrl } = this.#options.environment;
    const seconds = app?.timeout ?? APP_TIMEOUT_SECONDS.start;
    const start = Date.now();
    for (const [index, path] of paths.entries()) {
      const url = new URL(path, baseUrl).href;
      // Any reply from baseUrl counts as ready, because the goals judge it. A readiness URL must answer with success.
      const isReady = (status: number): boolean => (index === 0 ? status < 502 || status > 504 : status < 400);
      const waited = (): number => Date.now() - start;
      const pause = (): Promise<void> => delay(Math.min(SLOW_POLL_MS, QUICK_POLL_MS + waited() / 20));
      const { pending } = await poll(
        this.#options,
        { what: url, timeoutMs: seconds * 1000 - waited(), pause },
        async () => {
          const value = await this.#statusOf(url);
          return {
            value,
            pending: value === undefined ? 'did not answer' : isReady(value) ? undefined : `still answered ${value}`,
          };
        },
      );
      if (pending)
        throw new WalkError(
          'app_unreachable',
          `${url} ${pending} after ${seconds} s. Raise app.timeout if it needs longer.`,
        );
    }
  }
}

function quoteOutput({ output }: Command): string {
  const lines = output
    .lastLines()
    .filter((line) => line.trim())
    .slice(-QUOTED_LINES);
  return lines.length > 0 ? ` Its last output: ${lines.join(' / ')}` : '';
}
