import { expect, onTestFinished, test } from 'vitest';
import { Activity } from '../../../drivers/activity.ts';
import { Guard } from '../../../drivers/guard/guard.ts';
import { openPlatform } from '../../../drivers/platform.ts';
import { findTargets } from '../../../drivers/screen/targets.ts';
import { anyEnvironmentSchema } from '../../../manifests/platforms.ts';
import { startStandIn } from './stand-in/server.ts';
import { alert, button, cell, field, page, table, text } from './stand-in/views.ts';

async function start() {
  const done = [];
  const standIn = await startStandIn(({ state }) =>
    page(
      'Form',
      table([
        cell([field('Name', state, 'name', { enter: () => done.push('submitted') })]),
        cell([field('Size', state, 'size', { type: 'PickerWheel' })]),
        cell([field('Volume', state, 'volume', { type: 'Slider' })]),
        cell([button('Next', () => done.push('next'))]),
        ...Array.from({ length: 10 }, (_, index) => cell([text(`Row ${index}`)])),
        cell([button('Save', () => done.push('saved'))]),
        ...Array.from({ length: 10 }, (_, index) => cell([text(`More ${index}`)])),
      ]),
    ),
  );
  onTestFinished(standIn.close);
  const environment = anyEnvironmentSchema.parse(standIn.manifest);
  const activity = new Activity();
  const guard = new Guard({ ...environment, grants: [] }, activity);
  const driver = await (await openPlatform({ environment, variables: {} })).start({ activity, guard });
  await driver.open(environment.baseUrl);
  const find = async (target) => findTargets(await driver.observe(), target)[0];
  return { driver, find, done, device: standIn.device };
}

test.each(['Ada\n', 'Ada\r', 'A\tda', 'Ada\uE007'])('%j is not typed, because it would act as a key', async (value) => {
  const { driver, find, done, device } = await start();
  await expect(driver.type(await find('Name'), value)).rejects.toMatchObject({ reason: 'rejected' });
  await expect(driver.press('Enter')).rejects.toThrow('no field has the keyboard');
  expect([done, device.state.name]).toEqual([[], undefined]);
});

test('a wheel is set to a value, and a slider to a share', async () => {
  const { driver, find, device } = await start();
  await driver.type(await find('Size'), 'Large');
  await expect(driver.type(await find('Volume'), 'loud')).rejects.toThrow('such as 40%');
  await driver.type(await find('Volume'), '40%');
  expect(device.state).toEqual({ size: 'Large', volume: '0.4' });
});

test('a button under the keyboard is scrolled clear before it is tapped', async () => {
  const { driver, find, done } = await start();
  await driver.type(await find('Name'), 'Ada');
  await expect(driver.aim(await find('Save'), 'activate')).rejects.toMatchObject({ reason: 'changed' });
  const save = await find('Save');
  await driver.aim(save, 'activate');
  await driver.click(save, 1);
  expect(done).toEqual(['saved']);
});

test('nothing is tapped under a sheet that no source shows, or an alert that comes up after aiming', async () => {
  const { driver, find, done, device } = await start();
  const next = await find('Next');
  await driver.aim(next, 'activate');
  device.system = () => alert('Pro', [button('Buy', () => done.push('bought'))]);
  await driver.settle();
  await expect(driver.click(next, 1)).rejects.toThrow('an alert or a sheet covers it');

  Object.assign(device, { system: undefined, isCovered: true });
  await driver.settle();
  await expect(driver.aim(await find('Next'), 'activate')).rejects.toThrow('something covers it');
  expect(done).toEqual([]);
});

test('a list is never pulled down from its top, which would refresh or dismiss it', async () => {
  const { driver, device } = await start();
  await driver.scroll('bottom');
  await driver.scroll('top');
  expect([await driver.scroll('up'), device.offset, device.disk.refreshes]).toEqual([false, 0, undefined]);
});
