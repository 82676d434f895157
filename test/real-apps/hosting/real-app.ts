import { cp } from 'node:fs/promises';
import { freePort } from '../../fixtures/loopback.ts';
import type { Stop } from '../../fixtures/programs.ts';
import { startInstance } from './instance.ts';
import { type AppProxy, type AppRequest, startProxy } from './proxy.ts';

/** The password of every seeded account. Goals read it from `APP_PASSWORD`. */
export const PASSWORD = 'Zq7-vexil-Kubra-42';

/** Where one instance of an app lives. */
export interface Site {
  /** A copy of the template, which is removed afterwards. */
  folder: string;
  /** The free port on which the app must listen, on 127.0.0.1. */
  port: number;
  /** The proxy's address, for an app that writes absolute links. */
  url: string;
  onStop(stop: Stop): void;
}

export interface AppData {
  /** The app's content and settings, one record a line, without sessions, logs and times of access. */
  content(): Promise<string[]>;
  /** Reads from the app's own store. Each app says what a query is: SQL, for most. */
  query(query: string): Promise<string>;
  /** The Mailpit that receives the app's mail. */
  inbox?: string;
}

/** What a goal leaves in the app's data. A text answer may name the goal's data, as `{{name}}`. */
type Effect = [query: string, answer: string | RegExp];

export interface RealApp {
  name: string;
  /** The folder under `projects`, if it is not `name`. */
  project?: string;
  /** The goals to walk, if not all of them. */
  tags?: string[];
  /** Values for the goals' secrets, beside `APP_PASSWORD`. */
  secrets?: Record<string, string>;
  /** Installs and seeds the app if the cache lacks it, and returns the folder that each instance copies. */
  install(): Promise<string>;
  serve(site: Site): Promise<AppData>;
  /** By goal. A goal that only reads has none. */
  effects: Record<string, Effect>;
  /** The step at which a goal must be refused without its grant, where only that step is right. */
  refusedAt?: Record<string, string>;
  /** Picks out requests that count as reads although they are not GET, HEAD or OPTIONS, such as a query by POST. */
  onlyReads?(request: AppRequest): boolean;
  /** The goal that signs an administrator in. An app with no accounts has none. */
  admin?: string;
  /** Where the administrator's pages begin, if not at the project's `baseUrl`. */
  adminPath?: string;
  /** Set for an app that could do harm outside the browser if it were explored. */
  trailsOnly?: boolean;
  /** Calls without which nobody can sign in, and which a dry run must be told to let out. */
  signInCalls?: { path: string; operation: string }[];
  /** Set for an app that sends its server no writes. */
  storesInBrowser?: boolean;
}

export interface RunningApp extends AppData {
  url: string;
  /** The present instance's own folder. */
  folder: string;
  proxy: AppProxy;
  /** Puts a fresh instance behind the same address. */
  reset(): Promise<void>;
  stop: Stop;
}

/** Serves a fresh instance of the app behind a proxy. The first start installs it. */
export async function start(app: RealApp): Promise<RunningApp> {
  const template = await app.install();
  const proxy = await startProxy(app.onlyReads);
  const serveCopy = (): Promise<AppData & { folder: string; stop: Stop }> =>
    startInstance(app.name, async (folder, onStop) => {
      await cp(template, folder, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
      const port = await freePort();
      proxy.forwardTo(port);
      return { ...(await app.serve({ folder, port, url: proxy.url, onStop })), folder };
    });
  let instance = await serveCopy().catch(async (error) => {
    await proxy.close();
    throw error;
  });
  return {
    url: proxy.url,
    proxy,
    get folder() {
      return instance.folder;
    },
    get inbox() {
      return instance.inbox;
    },
    content: () => instance.content(),
    query: (query) => instance.query(query),
    async reset() {
      await instance.stop();
      instance = await serveCopy();
    },
    async stop() {
      await proxy.close();
      await instance.stop();
    },
  };
}
