import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, test } from 'playwright/test';
import { installedProject } from './installed-project.ts';

test('an exported test has every oracle, and compares with the baselines that the walk does', async () => {
  test.slow();
  const app = { isSaved: false, keeps: true, gap: 8 };
  const server = createServer(({ method, url }, response) => {
    if (url === '/budget')
      return response.writeHead(200, { 'content-disposition': 'attachment; filename=b.csv' }).end('Apollo,300');
    if (method === 'POST') app.isSaved = app.keeps;
    if (url !== '/') return response.writeHead(200, { 'content-type': 'application/json' }).end('{ "saved": true }');
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<h1 style="margin-left:${app.gap}px">Projects</h1>
      <table><tr><th>Name<th>Budget<tr><td>Apollo<td>300<tr><td>Gemini<td>200<tr><td>Total<td>500</table>
      <p id=out>${app.isSaved ? '2 shared' : ''}</p><p id=toast role=status></p><a href=/budget>Export</a><button id=go>Share</button>
      <script>go.onclick = async () => { await fetch('/share', { method: 'POST' }); await navigator.clipboard.writeText(location.href + 'projects/7');
        out.textContent = '2 shared'; toast.textContent = 'Copied'; setTimeout(() => toast.textContent = '', 2000) }</script>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const project = installedProject(`http://127.0.0.1:${server.address().port}`, {
    reset: undefined,
    preflight: undefined,
  });
  const oracles = [
    { screenshot: 'projects', timeout: 1 },
    { text: { matches: '\\d+ shared' }, afterReload: true, timeout: 1 },
    { text: 'Copied' },
    { count: { role: 'row', atLeast: 2, atMost: 5 } },
    { order: ['Apollo', 'Gemini'] },
    { sum: { column: 'Budget', equals: 'Total' } },
    { request: { method: 'POST', path: '/share', response: { saved: true }, times: 1 } },
    { download: { name: '*.csv', contains: 'Apollo,300' } },
    { clipboard: '*/projects/*' },
  ];
  project.write('.greenroom/state-contract.yaml', JSON.stringify({ goals: { share: { expect: oracles } } }));
  project.write('.greenroom/trails/share.yaml', 'steps: [{ click: Export }, { click: Share }]');
  const run = async (changes = {}) => {
    Object.assign(app, { isSaved: false }, changes);
    return (await project.playwright()).results.share;
  };
  try {
    expect((await project.greenroom(['walk'])).output).toContain('no_baseline');
    await project.greenroom(['export', 'latest']);
    const [, folder] = /no_baseline.*greenroom accept (\S+)/.exec(await run()) ?? [];
    expect((await project.greenroom(['accept', folder])).output).toContain('Wrote .greenroom/baselines/projects.share');
    expect(await run()).toBe('passed');
    expect(await run({ keeps: false })).toMatch(/oracle_false.*after a reload/);
    expect(await run({ keeps: true, gap: 12 })).toMatch(/oracle_false.*pixels/);
  } finally {
    server.close();
  }
});
