import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'playwright/test';
import { stringify } from 'yaml';
import { installedProject } from './installed-project.ts';

const PAGE = `<!doctype html><title>Board</title><p id="log">Log:</p><a href="/away">Leave</a>
  <div tabindex="0" style="height:100px" onmousedown="log.append(' ' + event.button + event.shiftKey)" onkeypress="log.append(event.key)">Board</div>
  <script>onbeforeunload = (event) => event.preventDefault()</script>`;
const STEPS = [
  { rightClick: 'Board' },
  { click: { name: 'Board', with: ['Shift'], at: { x: 0.5, y: 0.5 } } },
  { type: '-ok' },
  { click: 'Leave' },
  { dialog: 'dismiss' },
];
const LEAVES = `import { expect, test } from 'greenroom/playwright';
test('leaves', async ({ app, page }) => {
  await app.open();
  await app.click('Board');
  await app.click('Leave');
  await expect(page.getByText('Elsewhere')).toBeVisible();
});`;

test('gestures are exported and replay in the fixture, where an unanswered "Leave this page?" is accepted', async () => {
  const server = createServer(({ url }, response) =>
    response.setHeader('content-type', 'text/html').end(url === '/away' ? 'Elsewhere' : PAGE),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const project = installedProject(`http://127.0.0.1:${server.address().port}`, { preflight: undefined });
  const goals = { board: { expect: [{ text: 'Log: 2false 0true-ok' }] } };
  project.write('.greenroom/state-contract.yaml', stringify({ goals }));
  project.write('.greenroom/trails/board.yaml', stringify({ steps: STEPS }));
  const walked = await project.greenroom(['walk', '--planner', 'trail']);
  expect(walked.code, walked.output).toBe(0);
  expect(await project.greenroom(['export', 'latest'])).toMatchObject({ code: 0 });
  project.write('tests/leaves.spec.ts', LEAVES);
  const { results } = await project.playwright().finally(() => server.close().closeAllConnections());
  expect(results).toEqual({ board: 'passed', leaves: 'passed' });
});
