import { launchBrowser } from './launch.ts';

/** For the set-up script: whether a walk would find a Chromium that starts. */
export async function hasBrowser(): Promise<boolean> {
  const [launch] = await Promise.allSettled([launchBrowser({ variables: process.env, headed: false })]);
  if (launch.status === 'fulfilled') await launch.value.close();
  return launch.status === 'fulfilled';
}
