import { expect, test } from 'vitest';
import { buttonPage, CLICK_GO, walkPages, walkSite } from '../fixtures/one-goal.ts';
import { createProject, told } from '../fixtures/project.ts';

test.each([
  [{ files: { '.greenroom/trails/Home.yaml': 'steps: []' } }, /trails\/Home.yaml: .*Did you mean "home"/],
  [{ environment: { caFile: 'ca.pem' } }, /caFile: ca.pem is missing/],
  [{ goals: { home: { ...CLICK_GO, data: { photo: { file: 'a.png' } } } } }, /data.photo: a.png is missing/],
])('validate reports a file that is stray or missing (%#)', async (files, message) => {
  const project = createProject('http://127.0.0.1:9', { goals: { home: { expect: CLICK_GO.expect } }, ...files });
  expect(await project.cli(['validate'])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test('a setting that only the browser can check is named by its key', async () => {
  const { goals } = await walkPages({
    css: { page: buttonPage(), trail: [{ click: { css: 'a:has-text("Go")' } }] },
    device: { page: buttonPage(), browser: { device: 'Brick' } },
    valid: { page: buttonPage(), trail: [{ click: { css: '#go' } }] },
  });
  const { goal } = await walkSite({ '/': buttonPage() }, CLICK_GO, { environment: { mask: ['..key'] } });
  expect(told(goals.css)).toMatch(/^blocked invalid_setting: css: "a:has-text/);
  expect(told(goals.device)).toMatch(/^blocked invalid_setting: browser.device: /);
  expect(told(goals.valid)).toBe('passed');
  expect(told(goal)).toMatch(/^blocked invalid_setting: mask: "..key"/);
});
