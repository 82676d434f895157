import { chmodSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { loadGatewayConfig, loadPrivateKey } from '../../../runner/gateway/config.ts';
import { scratchFolder } from '../../evidence/samples.ts';
import { rsaKeys, WORKFLOW } from '../../fixtures/ci/issuer.ts';

const { privateKey } = rsaKeys();
const pem = privateKey.export({ type: 'pkcs1', format: 'pem' });

function folderWith(name, content, mode = 0o600) {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), content, { mode });
  return folder;
}

test.each([
  [{ app: { id: 1, privateKey: {} } }, /exactly one of: env, file, keychain/],
  [{ app: { id: 1, privateKey: { env: 'KEY', file: 'app.pem' } } }, /exactly one/],
  [{ repositories: [{ id: 1, workflows: `${WORKFLOW.path}@main` }] }, /full commit id/],
  [{ repositories: [{ id: 1 }] }, /Name the workflow/],
  [{ url: 'http://gateway.example' }, /https/],
  [{ modelApi: 'nonsense' }, /full URL/],
  [{ tokenbudget: 5 }, /Did you mean "tokenBudget"/],
])('%j is refused with its line', async (changes, message) => {
  const config = {
    url: 'https://gateway.example',
    app: { id: 1, privateKey: { env: 'KEY' } },
    repositories: [{ id: 1, workflows: `${WORKFLOW.path}@${WORKFLOW.sha}` }],
    ...changes,
  };
  const loading = loadGatewayConfig(folderWith('gateway.yaml', JSON.stringify(config)), 'gateway.yaml');
  await expect(loading).rejects.toThrow(message);
  await expect(loading).rejects.toThrow(/^gateway\.yaml:1: /);
});

test('a key comes from the environment, on one line or several', async () => {
  const load = (KEY) => loadPrivateKey({ env: 'KEY' }, { folder: '.', variables: { KEY } });
  for (const value of [pem, pem.replaceAll('\n', '\\n'), pem.replaceAll('\n', '\r\n')]) {
    expect((await load(value)).equals(privateKey)).toBe(true);
  }
  await expect(load('')).rejects.toThrow(/KEY is not set/);
  await expect(load('not-a-key')).rejects.toThrow(/^app.privateKey.env holds no RSA private key/);
});

test('a key file must be owned, 0600, no link, and in an owned 0700 folder', async () => {
  const folder = folderWith('app.pem', pem);
  const load = (file = 'app.pem') => loadPrivateKey({ file }, { folder, variables: {} });
  expect((await load()).equals(privateKey)).toBe(true);
  symlinkSync('app.pem', join(folder, 'link.pem'));
  await expect(load('link.pem')).rejects.toThrow(/is a link/);
  await expect(load('gone.pem')).rejects.toThrow(/ENOENT/);
  chmodSync(join(folder, 'app.pem'), 0o640);
  await expect(load()).rejects.toThrow(/chmod 600/);
  chmodSync(folder, 0o755);
  await expect(load()).rejects.toThrow(/chmod 700/);
  const stranger = process.getuid() + 1;
  const getuid = vi.spyOn(process, 'getuid').mockReturnValue(stranger);
  onTestFinished(() => getuid.mockRestore());
  await expect(load()).rejects.toThrow(/belongs to another user/);
});

test("a key comes from the Keychain's command, which prints it as hexadecimal", async () => {
  const script = `#!/bin/sh\n[ "$*" = "find-generic-password -s greenroom -a app -w" ] && echo ${Buffer.from(pem).toString('hex')}`;
  const folder = folderWith('security', script, 0o700);
  const load = (account) =>
    loadPrivateKey(
      { keychain: { service: 'greenroom', account } },
      { folder, variables: {}, security: join(folder, 'security') },
    );
  expect((await load('app')).equals(privateKey)).toBe(true);
  await expect(load('other')).rejects.toThrow(/Keychain gave no password/);
});
