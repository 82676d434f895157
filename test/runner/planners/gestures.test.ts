import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { act, startModel } from '../../fixtures/model-server.ts';
import { createProject, told } from '../../fixtures/project.ts';
import { startSite } from '../../fixtures/site.ts';

const PAGE = `<p id="log">Log:</p><a href="/away">Leave</a>
  <button onmousedown="log.append(' ' + event.button + event.shiftKey + Math.round(event.offsetX / 100))" onkeypress="log.append(event.key)" style="width:400px">Board</button>
  <script>onbeforeunload = (event) => event.preventDefault()</script>`;

test("a model's gestures and its answer to the leave-page question are recorded, and replay", async () => {
  const site = await startSite({ '/': PAGE, '/away': 'Elsewhere' });
  const model = await startModel([
    ({ ref }) => act(['click', `${ref(/button Board/)}@0.75,0.5`, 'shift'], ['click', 'Leave']),
    act(['dialog', undefined, 'dismiss'], ['rightClick', 'Board'], ['type', undefined, '-heron']),
  ]);
  const goal = { intent: 'Mark the board.', data: { bird: 'heron' }, expect: [{ text: 'Log: 0true3 2false2-heron' }] };
  const project = createProject(site.url, { goals: { it: goal } });
  expect(told((await project.walk({ env: model.env, planner: 'model' })).goal)).toBe('passed');
  expect(model.turns[1].news).toContain('Leave this page?');
  expect(parse(project.read('.greenroom/trails/it.yaml')).steps).toEqual([
    { click: { name: 'Board', at: { x: 0.75, y: 0.5 }, with: ['Shift'] } },
    { click: 'Leave' },
    { dialog: 'dismiss' },
    { rightClick: 'Board' },
    { type: '-{{bird}}' },
  ]);
  expect(told((await project.walk({ planner: 'trail' })).goal)).toBe('passed');
});
