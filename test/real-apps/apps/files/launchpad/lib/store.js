import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const fileAt = (name) => join(process.env.DATA_FOLDER, name);

export const load = () => JSON.parse(readFileSync(fileAt('data.json'), 'utf8'));

export function change(edit) {
  const data = load();
  const result = edit(data);
  writeFileSync(fileAt('data.json'), JSON.stringify(data, null, 2));
  return result;
}

/** The feature that the test has broken, if any. It is read each time, so the server needs no restart. */
export const fault = () => readFileSync(fileAt('fault'), 'utf8');

export const projectsOf = (user) => load().projects.filter(({ shared }) => user === 'admin' || shared);

export const money = (amount) => amount.toLocaleString('en-US', { style: 'currency', currency: 'USD' });
