import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import Anthropic from '@anthropic-ai/sdk';
import { decodeJwt } from 'jose';
import { expect, onTestFinished, test } from 'vitest';
import { checkStaticSite, serveStaticSite } from '../../../runner/app/static-site.ts';
import { reportToCi } from '../../../runner/ci/report.ts';
import { keylessAccess } from '../../../runner/oidc/client.ts';
import { handoffSaying, scratchFolder } from '../../evidence/samples.ts';
import { startIssuer } from '../../fixtures/ci/issuer.ts';
import { jsonServer } from '../../fixtures/ci/json-server.ts';
import { GIT_VARIABLES, newRepository } from '../../fixtures/ci/repositories.ts';
import { freePort } from '../../fixtures/loopback.ts';

test("a job gets its summary, annotations and outputs, and a page's words stay words", async () => {
  const folder = scratchFolder();
  const [summary, output] = [join(folder, 'summary'), join(folder, 'output')];
  const words = '100%0A\n::add-mask::x\n<img src=x>';
  const pending = [{ file: '.greenroom/a,b.yaml', line: 3, key: 'a::b', change: 'added', summary: words }];
  const run = { handoff: { ...handoffSaying(words), pending }, dir: '/out', digest: 'e'.repeat(64) };
  const printed = [];
  const variables = { GITHUB_ACTIONS: 'true', GITHUB_STEP_SUMMARY: summary, GITHUB_OUTPUT: output };
  const cwd = join(newRepository({ 'web/.greenroom/keep': '' }).dir, 'web');
  const print = (text) => printed.push(...text.split(/(?<=\n)/));
  expect(await reportToCi(run, { cwd, env: { ...GIT_VARIABLES, ...variables } }, print)).toBe(1);
  expect(printed).toEqual([
    expect.stringMatching(
      /^::error file=web\/.greenroom\/state-contract.yaml,line=1,title=checkout%3A failed .*::100%250A%0A.*\n$/,
    ),
    expect.stringMatching(/^::notice file=web\/.greenroom\/a%2Cb.yaml,line=3,title=[^:,]+::.*\n$/),
  ]);
  expect(readFileSync(output, 'utf8')).toMatch(/^verdict=failed\nidle=false\nreport=\/out\/report.html\n/);
  expect(readFileSync(summary, 'utf8')).toMatch(/^# Greenroom: failed.*## Pending policy changes.*e{64}/s);
  expect(readFileSync(summary, 'utf8')).not.toContain('](goals/');
});

test("the provider's federation gets a fresh OIDC token for each exchange", async () => {
  const issuer = await startIssuer();
  const provider = await jsonServer(({ url }) =>
    url.pathname === '/v1/oauth/token' ? [200, { access_token: 'short-lived', expires_in: 1 }] : [200, { content: [] }],
  );
  onTestFinished(() => Promise.all([issuer.close(), provider.close()]));
  const client = new Anthropic(
    keylessAccess({
      ...issuer.job({ run_id: '1' }),
      ANTHROPIC_BASE_URL: provider.url,
      ANTHROPIC_FEDERATION_RULE_ID: 'fdrl_1',
      ANTHROPIC_ORGANIZATION_ID: 'organization',
    }),
  );
  const call = { model: 'claude-sonnet-5-6', max_tokens: 10, messages: [{ role: 'user', content: 'Hello' }] };
  await client.messages.create(call);
  await client.messages.create(call);
  const assertions = provider.requests.flatMap(({ body }) => body.assertion ?? []);
  expect(new Set(assertions).size).toBe(2);
  expect(decodeJwt(assertions[0]).aud).toBe('https://api.anthropic.com');
  expect(provider.requests.at(-1).headers.authorization).toBe('Bearer short-lived');
});

test("a fork's job has no model, and no token goes to a gateway without TLS", () => {
  const configured = { GREENROOM_GATEWAY: 'https://gateway.example', ANTHROPIC_FEDERATION_RULE_ID: 'fdrl_1' };
  expect(keylessAccess({ ...configured, ANTHROPIC_ORGANIZATION_ID: 'organization' })).toBeUndefined();
  expect(() => keylessAccess({ GREENROOM_GATEWAY: 'http://gateway.example' })).toThrow(/Use an https URL/);
});

test('a static build is served as a host would serve it, and nothing beside it is', async () => {
  const files = { 'index.html': 'home', 'a b.js': 'script', 'about.html': 'about', 'docs/index.html': 'docs' };
  const { dir } = newRepository({
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`dist/${name}`, text])),
    'dist-private.txt': 'private',
  });
  symlinkSync('../dist-private.txt', join(dir, 'dist/link.txt'));
  const url = `http://127.0.0.1:${await freePort()}`;
  onTestFinished(await serveStaticSite(join(dir, 'dist'), url));
  const get = async (path, init = {}) => {
    const reply = await fetch(url + path, init);
    return reply.ok ? reply.text() : reply.status;
  };
  expect(await Promise.all(['/', '/a%20b.js?v=1', '/about'].map((path) => get(path)))).toEqual([
    'home',
    'script',
    'about',
  ]);
  expect((await fetch(`${url}/docs?page=2`)).url).toBe(`${url}/docs/?page=2`);
  expect(await get('/orders/7', { headers: { accept: 'text/html' } })).toBe('home');
  expect(await get('/', { method: 'POST' })).toBe(405);
  for (const path of ['/gone.js', '/link.txt', '/..%2fdist-private.txt', '/%00', '/%'])
    expect(await get(path)).toBe(404);
  await expect(serveStaticSite(dir, url)).rejects.toMatchObject({ code: 'address_in_use' });
  symlinkSync('.', join(dir, 'build'));
  expect(() => checkStaticSite(join(dir, 'build'), url)).toThrow(/a link/);
  expect(() => checkStaticSite(dir, 'https://preview.example')).toThrow(/Pass --url/);
});
