import assert from 'node:assert/strict';
import { timeWalk } from '../contestants/greenroom.ts';
import { type Contestant, type Measure, median, type Sample, type Target } from '../measure.ts';
import { type Decision, startScriptedModel } from '../scripted-model.ts';
import { OPENED_ROWS, openRow, startTableSite, TABLE_SIZES } from '../table-site.ts';

const STEP = 'one step, ms';
const OBSERVATION = 'largest observation, KB';

const stepRatio = (planner: string): Target => ({
  name: `A ${planner} step on 5,000 rows ÷ on 20`,
  value: (median) => median(`5,000 rows, ${planner}`, STEP) / median(`20 rows, ${planner}`, STEP),
  bound: ['at most', 3],
});

export const largePage: Measure = {
  title: 'A 5,000-row page',
  async prepare(bench) {
    const model = await startScriptedModel(bench);
    const contestants: Record<string, Contestant> = {};
    for (const [size, rows] of Object.entries(TABLE_SIZES)) {
      const { project, opened } = await startTableSite(bench, rows);
      /** A step is the time from one click to the next as the server sees them, so it leaves nothing out. */
      async function walk(by: string, env?: Record<string, string>): Promise<Sample> {
        const { sample } = await timeWalk(bench, project, { by, env, args: ['--planner', by] });
        const clicks = opened.splice(0);
        assert.deepEqual(
          clicks.map(({ row }) => row),
          OPENED_ROWS,
          'Other rows were opened.',
        );
        return { ...sample, [STEP]: median(clicks.slice(1).map(({ at }, index) => at - clicks[index].at)) };
      }
      contestants[`${size}, trail`] = () => walk('trail');
      contestants[`${size}, model`] = async () => {
        const shownBytes = [0];
        const script = OPENED_ROWS.map(
          (row): Decision =>
            (shown) => {
              shownBytes.push(Buffer.byteLength(shown));
              return [openRow(shown, row)];
            },
        );
        const sample = await model.play(script, () => walk('model', model.env));
        const observations = shownBytes.slice(1).map((bytes, index) => bytes - shownBytes[index]);
        return { ...sample, [OBSERVATION]: Math.max(...observations) / 1000 };
      };
    }
    const observation: Target = {
      name: 'Largest observation of 5,000 rows, KB',
      value: (median) => median('5,000 rows, model', OBSERVATION),
      bound: ['at most', 8],
    };
    return { contestants, targets: [observation, stepRatio('trail'), stepRatio('model')] };
  },
};
