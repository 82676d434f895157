import { listen } from '../../examples/shop/server/http.mjs';
import { act } from '../fixtures/model-server.ts';
import { projectAt } from '../fixtures/project.ts';
import type { Bench } from './bench.ts';
import type { Project } from './contestants/greenroom.ts';
import { lastMatch, type ToolCall } from './scripted-model.ts';

export const TABLE_SIZES = { '20 rows': 20, '5,000 rows': 5000 };

/** Near the top, so that no size of page scrolls, and each shows them in its observation. */
export const OPENED_ROWS = [1, 2, 3, 4, 5];

/** The move that opens a row, given what the planner has been shown. */
export const openRow = (shown: string, row: number): ToolCall =>
  act(['click', lastMatch(shown, `Invoice ${row}\\b.*?\\[(\\d+) Open`)]);

function pageOf(rows: number): string {
  const row = (_: unknown, index: number): string =>
    `<tr><td>Invoice ${index + 1}</td><td>Customer ${(index * 7) % 101}</td><td>$${(index * 13) % 997}.00</td>
      <td><button data-row="${index + 1}">Open</button></td></tr>`;
  return `<!doctype html><html lang="en"><title>Invoices</title><h1>Invoices</h1><p id="note">Choose one</p>
    <table><thead><tr><th>Invoice</th><th>Customer</th><th>Amount</th><th>Action</th></tr></thead>
    <tbody>${Array.from({ length: rows }, row).join('')}</tbody></table>
    <script>
      addEventListener('click', async ({ target: { dataset: { row } } }) => {
        if (row) note.textContent = await (await fetch('/open/' + row)).text();
      });
    </script>`;
}

export interface TableSite {
  /** Its goal, `open`, opens OPENED_ROWS in order. */
  project: Project;
  /** Each row that was opened, and when the server heard of it. */
  opened: { row: number; at: number }[];
}

/** One page with a table of `rows` rows, each of four cells and a button. */
export async function startTableSite(bench: Bench, rows: number): Promise<TableSite> {
  const opened: TableSite['opened'] = [];
  const page = pageOf(rows);
  const server = await listen(0, (request, response) => {
    const row = /^\/open\/(\d+)$/.exec(request.url)?.[1];
    if (row) opened.push({ row: Number(row), at: performance.now() });
    response.writeHead(200, { 'content-type': 'text/html' }).end(row ? `Opened number ${row}` : page);
  });
  const { url } = bench.own(server);
  const project = projectAt(bench.folder());
  project.write('.greenroom/environment.yaml', { isolated: true, baseUrl: url, allowedHosts: [new URL(url).host] });
  project.write('.greenroom/state-contract.yaml', {
    goals: {
      open: { intent: 'Open the first invoices in turn.', expect: [{ text: `Opened number ${OPENED_ROWS.at(-1)}` }] },
    },
  });
  project.write('.greenroom/trails/open.yaml', {
    steps: OPENED_ROWS.map((row) => ({ click: { role: 'button', name: 'Open', within: `Invoice ${row}` } })),
  });
  return { project, opened };
}
