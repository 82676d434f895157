import { setTimeout as delay } from 'node:timers/promises';
import { Activity } from '../../drivers/activity.ts';
import type { AppRequest, Platform } from '../../drivers/driver.ts';
import { type CauseCode, WalkError } from '../../evidence/causes.ts';
import { resolveHeaders, type SecretReader } from '../../manifests/access.ts';
import { childEnvironment } from '../../manifests/child-environment.ts';
import { hostOf, isLoopback } from '../../manifests/hosts.ts';
import { APP_TIMEOUT_SECONDS } from '../../manifests/timeouts.ts';
import { violationCause } from '../../oracles/outcome.ts';
import type { Plan } from '../run/plan.ts';
import { until } from '../until.ts';
import { Command } from './command.ts';

/** Nothing signals that a server has begun to listen. */
const POLL_MS = 25;
const MAX_POLL_MS = 500;
const QUOTED_LINES = 5;

export interface AppHooks {
  signal: AbortSignal;
  readSecret: SecretReader;
  note(message: string): void;
  /** Given each command's last output when it has ended. */
  log(lines: string[]): void;
  /** The started app has exited by itself. */
  onExit(cause: WalkError): void;
}

/** The app's own commands, and Greenroom's requests to it outside any goal. */
export class App {
  readonly #plan: Plan;
  readonly #platform: Platform;
  readonly #hooks: AppHooks;
  readonly #running = new Set<Command>();

  constructor(plan: Plan, platform: Platform, hooks: AppHooks) {
    this.#plan = plan;
    this.#platform = platform;
    this.#hooks = hooks;
  }

  /** With --url, the commands run only for a local address at which nothing answers yet. */
  async start(isUrlGiven: boolean): Promise<void> {
    const { app, baseUrl } = this.#plan.environment;
    if (!app) return;
    const isTaken = (): Promise<boolean> => this.#statusOf(baseUrl, true).then((status) => status !== undefined);
    const isOurs = !isUrlGiven || (isLoopback(hostOf(baseUrl).name) && !(app.start && (await isTaken())));
    if (isOurs && app.prepare) await this.#run('prepare', app.prepare, 'app_command_failed');
    if (!isOurs || !app.start) return this.#awaitReady(app.ready.length > 0 ? [baseUrl, ...app.ready] : []);
    if (!isUrlGiven && (await isTaken()))
      throw new WalkError(
        'address_in_use',
        `Something already answers at ${baseUrl}, so it would not be this build that is walked.`,
      );
    this.#hooks.note(`Starting the app: ${app.start}`);
    const server = this.#spawn(app.start);
    let isReady = false;
    void server.ended.then((how) => {
      // Exit code 0 is a command that has left the app running behind it, as "docker compose up -d" does.
      if (!how || !this.#running.has(server)) return;
      this.#hooks.onExit(
        new WalkError(
          isReady ? 'app_unreachable' : 'app_command_failed',
          `app.start ended with ${how}.${quoteOutput(server)}`,
        ),
      );
    });
    await this.#awaitReady([baseUrl, ...app.ready]);
    isReady = true;
  }

  async reset(): Promise<void> {
    const { reset, baseUrl } = this.#plan.environment;
    if (reset?.command) await this.#run('reset', reset.command, 'reset_failed');
    if (!reset?.request) return;
    const { method, path, headers, json } = reset.request;
    const { status } = await this.#request({
      method,
      json,
      url: new URL(path, baseUrl).href,
      headers: resolveHeaders(headers, this.#hooks.readSecret),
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

  #spawn(line: string): Command {
    const { root, variables, environment } = this.#plan;
    const command = new Command(line, { cwd: root, env: childEnvironment(variables, environment.app?.env) });
    this.#running.add(command);
    return command;
  }

  async #end(command: Command): Promise<void> {
    this.#running.delete(command);
    await command.stop();
    this.#hooks.log(command.output);
  }

  async #run(name: 'prepare' | 'reset', line: string, code: CauseCode): Promise<void> {
    const seconds = this.#plan.environment.app?.timeout ?? APP_TIMEOUT_SECONDS[name];
    if (name === 'prepare') this.#hooks.note(`Preparing the app: ${line}`);
    const command = this.#spawn(line);
    const how = await until(
      this.#hooks.signal,
      Promise.race([command.ended, delay(seconds * 1000, `no result in ${seconds} s`, { ref: false })]),
    );
    // What a successful command left running, such as a database, lasts until the run ends.
    if (!how && name === 'prepare') return;
    await this.#end(command);
    if (how) throw new WalkError(code, `The ${name} command ended with ${how}.${quoteOutput(command)}`);
  }

  async #request(request: AppRequest): ReturnType<Platform['request']> {
    const activity = new Activity();
    return until(this.#hooks.signal, this.#platform.request(request, activity)).catch((error: unknown) => {
      const violation = violationCause(activity.violations, this.#plan.environment.allowedHosts);
      throw violation ? new WalkError(violation.code, violation.message) : error;
    });
  }

  /** Undefined if nothing answers. */
  #statusOf(url: string, firstHopOnly = false): Promise<number | undefined> {
    return this.#request({ url, firstHopOnly }).then(
      ({ status }) => status,
      (error: unknown) =>
        error instanceof WalkError && error.code === 'app_unreachable' && !this.#hooks.signal.aborted
          ? undefined
          : Promise.reject(error),
    );
  }

  async #awaitReady(paths: readonly string[]): Promise<void> {
    const { app, baseUrl } = this.#plan.environment;
    const seconds = app?.timeout ?? APP_TIMEOUT_SECONDS.start;
    const start = Date.now();
    for (const [index, path] of paths.entries()) {
      const url = new URL(path, baseUrl).href;
      // What baseUrl answers is for the goals to judge. A readiness URL has to say yes.
      const isReady = (status: number): boolean => (index === 0 ? status < 502 || status > 504 : status < 400);
      for (
        let status = await this.#statusOf(url);
        status === undefined || !isReady(status);
        status = await this.#statusOf(url)
      ) {
        const waited = Date.now() - start;
        if (waited > seconds * 1000)
          throw new WalkError(
            'app_unreachable',
            `${url} ${status ? `still answered ${status}` : 'did not answer'} after ${seconds} s. Raise app.timeout if it needs longer.`,
          );
        await delay(Math.min(MAX_POLL_MS, POLL_MS + waited / 20));
      }
    }
  }
}

function quoteOutput({ output }: Command): string {
  const lines = output.filter((line) => line.trim()).slice(-QUOTED_LINES);
  return lines.length > 0 ? ` Its last output: ${lines.join(' / ')}` : '';
}
