import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { addToList } from '../../manifests/list-edit.ts';

const HOSTS = ['new.test:8080', '[::1]:9'];

test.each([
  '# About the file\nbaseUrl: x\n\n# About the app\napp:\n  start: y\n',
  '---\nbaseUrl: x',
  'baseUrl: x\nmutedHosts: [old.test] # fonts\napp: {}\n',
  '\ufeffbaseUrl: x\r\nmutedHosts: []\r\n',
  'baseUrl: x\nmutedHosts:\n    # fonts\n    - old.test\n    - other.test\n',
  'baseUrl: x\nmutedHosts:\n- old.test\n',
  'baseUrl: x\nmutedHosts: &muted\n  - old.test\n',
  'baseUrl: x\nmutedHosts:\n  [\n    old.test,\n  ]\n',
  'others: &hosts [old.test]\nmutedHosts: *hosts # the same\n',
  '  baseUrl: x\n  app: {}\n',
  '{\n  "baseUrl": "x"\n}\n',
  '{"baseUrl":"x","mutedHosts":["old.test"]}',
  '{\n  "mutedHosts": [\n    "old.test"\n  ]\n}\n',
])('the edit of %j adds the hosts, and changes nothing else', (source) => {
  const { mutedHosts: before = [], ...rest } = parse(source);
  const file = { name: 'manifest', bytes: Buffer.from(source), value: { mutedHosts: before } };
  const { line, action, text } = addToList(file, 'mutedHosts', HOSTS);
  const edited = source
    .split(/\r?\n/)
    .toSpliced(line - 1, action === 'replace' ? 1 : 0, text)
    .join('\n');
  const { mutedHosts, ...others } = source.startsWith('{') ? JSON.parse(edited) : parse(edited);
  expect(mutedHosts.toSorted()).toEqual([...before, ...HOSTS].sort());
  expect(others).toEqual(rest);
});
