import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type HttpBindings, serve } from '@hono/node-server';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { type DestinationStream, pino } from 'pino';
import { Redactor } from '../../evidence/redaction.ts';
import { InputError } from '../../manifests/input-error.ts';
import { proxiedFetch } from '../../manifests/proxied-fetch.ts';
import { readSecret } from '../../manifests/secret.ts';
import type { ErrorReply } from '../oidc/gateway-protocol.ts';
import { jobVerifier, type Run, RunRegistry } from './auth.ts';
import { checkPoster } from './check.ts';
import { type GatewayConfig, type KeyContext, loadPrivateKey } from './config.ts';
import { rateLimit } from './expiring-map.ts';
import { HttpError } from './http-error.ts';
import { relay } from './relay.ts';

/** The provider's own limit for a call. */
const MAX_CALL_MIB = 32;
/** A handoff holds no images. This is room for hundreds of goals. */
const MAX_HANDOFF_MIB = 8;
/** The limit on unauthenticated requests from one address. Valid tokens are exempt, so others cannot lock jobs out. */
const MAX_ANONYMOUS_PER_MINUTE = 60;

type Env = { Bindings: HttpBindings; Variables: { run?: Run; refusal?: string; isRateLimited?: boolean } };

export interface Gateway {
  url: string;
  close(): Promise<void>;
}

function sizeLimit(mebibytes: number): MiddlewareHandler {
  return bodyLimit({
    maxSize: mebibytes * 2 ** 20,
    onError() {
      throw new HttpError('request_too_large', `The body is over ${mebibytes} MiB. Send less.`);
    },
  });
}

function bearerOf(context: Context): string {
  return /^Bearer (.+)$/i.exec(context.req.header('authorization') ?? '')?.[1] ?? '';
}

async function createApp(config: GatewayConfig, keys: KeyContext, logs: DestinationStream): Promise<Hono<Env>> {
  const key = readSecret('provider key', 'ANTHROPIC_API_KEY', keys.variables);
  if (config.models.length > 0 && !key) {
    throw new InputError('ANTHROPIC_API_KEY is not set. Set it, or remove "models" to post Checks only.');
  }
  const send = proxiedFetch(keys.variables);
  const provider = { url: config.modelApi, models: config.models, key, send };
  const appKey = await loadPrivateKey(config.app.privateKey, keys);
  const postCheck = checkPoster({ api: config.githubApi, id: config.app.id, key: appKey, send });
  const verify = jobVerifier(config, send);
  const runs = new RunRegistry(config.tokenBudget);
  const isRunWithinLimit = rateLimit(config.requestsPerMinute);
  const isAddressWithinLimit = rateLimit(MAX_ANONYMOUS_PER_MINUTE);
  const tooMany = new HttpError('rate_limit_error', 'Too many requests. Wait a minute.');
  const log = pino({ base: null }, logs);
  const redactor = new Redactor();
  if (key) redactor.learn(key);

  const admit = (context: Context<Env>, run: Run): Run => {
    context.set('run', run);
    if (!isRunWithinLimit(run.key)) throw tooMany;
    return run;
  };
  // Runs before the body is read, so that an unauthenticated request uses no memory.
  const authenticated: MiddlewareHandler<Env> = (context, next) => {
    admit(context, runs.authenticate(bearerOf(context), context.req.param('run') ?? ''));
    return next();
  };
  const runOf = (context: Context<Env>): Run => context.get('run') as Run;

  return new Hono<Env>()
    .get('/health', (context) => context.json({ status: 'ok' }))
    .use(async (context, next) => {
      await next();
      // Headers, the body and the raw path are never logged, because any of them could hold a secret.
      const { run, refusal, isRateLimited } = context.var;
      const call = ['token', 'messages', 'check'].find((name) => context.req.path.endsWith(`/${name}`));
      if (!isRateLimited) log.info({ call, status: context.res.status, run: run?.key, refusal });
    })
    .post('/token', async (context) => {
      const run = admit(context, runs.of(await verify(bearerOf(context))));
      return context.json(runs.issueToken(run), 200, { 'cache-control': 'no-store' });
    })
    .post('/runs/:run/v1/messages', authenticated, sizeLimit(MAX_CALL_MIB), (context) =>
      relay(context.req.raw, runOf(context).budget, provider),
    )
    .post('/runs/:run/check', authenticated, sizeLimit(MAX_HANDOFF_MIB), async (context) =>
      context.json(await postCheck(runOf(context), await context.req.text())),
    )
    .all('*', () => {
      throw new HttpError(
        'not_found_error',
        'There is no such route. Use the same release in the job and the gateway.',
      );
    })
    .onError((error, context) => {
      const address = context.env.incoming.socket.remoteAddress ?? '';
      const isRateLimited = error === tooMany || (!context.var.run && !isAddressWithinLimit(address));
      const known = error instanceof HttpError ? error : undefined;
      const refusal = isRateLimited
        ? tooMany
        : (known ?? new HttpError('api_error', 'The gateway could not finish this. Read its log, and try again.'));
      // A validation message may quote the body, so only its type is logged.
      context.set('refusal', known?.type === 'invalid_request_error' ? known.type : redactor.text(error.message));
      context.set('isRateLimited', isRateLimited);
      const reply: ErrorReply = { type: 'error', error: { type: refusal.type, message: refusal.message } };
      return context.json(reply, refusal.status, isRateLimited ? { 'retry-after': '60' } : {});
    });
}

export async function startGateway(config: GatewayConfig, keys: KeyContext, logs: DestinationStream): Promise<Gateway> {
  const { host, port } = config.listen;
  const app = await createApp(config, keys, logs);
  const server = serve({ fetch: app.fetch, hostname: host, port, overrideGlobalObjects: false }) as Server;
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`The gateway cannot listen on ${host}:${port} (${error.code}). Change "listen".`);
  });
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      await once(server.close(), 'close');
    },
  };
}
