import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { parseYamlFile } from '../../../manifests/yaml-file.ts';
import { parseEnvFile } from '../../../runner/run/env-file.ts';
import { CLEAN_ENV, createProject, REPOSITORY } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

describe('an env file', () => {
  const read = (line, encoding = 'utf8') =>
    parseEnvFile('.env', Buffer.from(`# Staging\r\nEMPTY=\r\n${line}\r\nLAST=1`, encoding));

  test.for([
    ['KEY=Otter', 'Otter'],
    ['export KEY = Otter # since May', 'Otter'],
    ['KEY=Otter #old', 'Otter'],
    ['KEY= # not set yet', ''],
    ['KEY="Ötter#1" # it\'s new', 'Ötter#1'],
    ['KEY=\'Otter "$' + '{HOME}"\'', 'Otter "$' + '{HOME}"'],
    ['KEY="Otter\r\n# two"', 'Otter\n# two'],
    ["KEY=Ot'ter$1=", "Ot'ter$1="],
  ])('is read from %j', ([line, value]) => expect(read(line)).toEqual({ EMPTY: '', KEY: value, LAST: '1' }));

  test.for([
    ['KEY=Otter#1'],
    ['KEY=#Otter'],
    ['KEY=Otter #1'],
    ['KEY="Otter'],
    ['KEY="Otter"s'],
    ['KEY="Otter\\"s"'],
    ['KEY=“Otter”'],
    ['KEY=Otter\u200b'],
    ['KEY=$' + '{Otter}'],
    ['KEY Otter'],
    ['set KEY=Otter'],
    ['KEY=Otteré', 'latin1'],
  ])('is refused for %j, with the line and without the value', ([line, encoding]) => {
    expect(() => read(line, encoding)).toThrow(/^\.env:3: (?!.*Otter)/);
  });
});

test('a comma that would cut a YAML value short gets the advice to quote', () => {
  const read = (text) => parseYamlFile('file.yaml', Buffer.from(`a: 1\nb: ${text}`), z.any()).value.b;
  for (const text of ['{ text: $1,299.00 }', '[{ text: Thanks, Ada, timeout: 1 }]', '[$1,299.00]'])
    expect(() => read(text)).toThrow(/^file\.yaml:2: .*comma.*quotes/);
  expect(['{ text: "1,299", to: 2, }', '[1, 299]', '{ a: 1, b: }'].map(read)).toEqual([
    { text: '1,299', to: 2 },
    [1, 299],
    { a: 1, b: null },
  ]);
});

test('a run keeps its --out from a second run, but not once it has been killed', async () => {
  const site = await startSite({ '/': () => (site.holds ? void site.server.emit('held') : '<h1>Shop</h1>') });
  const project = createProject(site.url, { goals: { goal: { smoke: true, expect: [{ text: 'Shop' }] } } });
  site.holds = true;
  const first = project.cli(['walk', '--out', 'out']);
  onTestFinished(() => void first.child.kill('SIGKILL'));
  await once(site.server, 'held');
  await expect(project.walk({ out: 'out' })).rejects.toThrow('Another run is writing to');

  first.child.kill('SIGKILL');
  await first;
  site.holds = false;
  expect((await project.walk({ out: 'out' })).exitCode).toBe(0);
});

test('a program that calls walk ends by itself, though a server keeps its connections open', async () => {
  const sockets = [];
  const server = createServer({ allowHalfOpen: true }, (socket) => sockets.push(socket.on('error', () => {}).resume()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const host = `127.0.0.1:${server.address().port}`;
  const site = await startSite({
    '/': `<script>new WebSocket('ws://${host}'); new EventSource('http://${host}'); fetch('/ready').then(() => document.body.append('Shop'))</script><p>`,
    '/ready': () =>
      expect
        .poll(() => sockets.length, { timeout: 20_000 })
        .toBe(2)
        .then(() => 204),
  });
  const { root } = createProject(site.url, {
    environment: { allowedHosts: [site.host, host] },
    goals: { goal: { smoke: true, expect: [{ text: 'Shop' }] } },
  });
  const library = pathToFileURL(join(REPOSITORY, 'dist/index.js'));
  const program = `import('${library}').then(({ walk }) => walk()).then(({ exitCode }) => { process.exitCode = exitCode })`;
  const child = spawn(process.execPath, ['-e', program], { cwd: root, env: CLEAN_ENV, stdio: 'ignore' });
  onTestFinished(() => void child.kill('SIGKILL'));
  expect(await once(child, 'exit')).toEqual([0, null]);
});
