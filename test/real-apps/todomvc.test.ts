import { expect, test } from 'vitest';
import { start } from './apps/todomvc.ts';
import { allPassed, endings, REPLAY_TIMEOUT_MS, REPLAYS, realProject } from './walking.ts';

const inEach = ({ frameworks }, ...goals) => goals.flatMap((goal) => frameworks.map((name) => `${goal}--${name}`));

test(`every goal passes ${REPLAYS} times in each framework, with one trail`, {
  timeout: REPLAY_TIMEOUT_MS,
}, async () => {
  const app = await start();
  const project = realProject('todomvc', app);
  const expected = allPassed(inEach(app, 'complete', 'rename', 'filter', 'remove'));
  for (let round = 1; round <= REPLAYS; round++)
    expect(endings(await project.replay()), `round ${round}`).toEqual(expected);
});

// The other goals have no grants to begin with.
test('without its grant, the nameless delete button is refused', async () => {
  const app = await start();
  const project = realProject('todomvc', app);
  project.withdrawGrants();
  const goals = await project.replay({ goals: ['remove'] });
  expect(endings(goals)).toEqual(
    Object.fromEntries(inEach(app, 'remove').map((id) => [id, 'refused: click button within {{first}}'])),
  );
});
