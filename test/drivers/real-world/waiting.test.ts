import { expect, test } from 'vitest';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

test('a shared worker does not hold up each page', async () => {
  const page = (number) => `<script>new SharedWorker('/worker.js?${number}')</script>
    <h1>Page ${number}</h1><a href="/${number + 1}">Next</a>`;
  const site = await startSite({
    ...Object.fromEntries([1, 2, 3, 4].map((number) => [`/${number}`, page(number)])),
    '/worker.js': (_request, response) => response.writeHead(200, { 'content-type': 'text/javascript' }).end(''),
  });
  // Waiting out each worker's script would take longer than this budget.
  const browse = { start: '/1', budget: { seconds: 30 }, expect: [{ text: 'Page 4' }] };
  const trail = Array(3).fill({ click: 'Next' });
  const { goal } = await createProject(site.url, { goals: { browse: { ...browse, trail } } }).walk();
  expect(told(goal)).toBe('passed');
  expect(site.requests.map(({ url }) => url)).toContain('/worker.js?1');
});

test('what the app puts off until typing has paused is part of the step', async () => {
  const site = await startSite({
    '/': `<label>Postcode <input oninput="clearTimeout(window.pause);
      pause = setTimeout(() => (quote.textContent = 'Standard shipping'), 800)"></label><p id="quote"></p>`,
  });
  const quote = { expect: [{ text: 'Standard shipping', timeout: 0 }], trail: [{ fill: { Postcode: '95814' } }] };
  expect(told((await createProject(site.url, { goals: { quote } }).walk()).goal)).toBe('passed');
});
