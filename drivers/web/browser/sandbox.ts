import { readFileSync } from 'node:fs';

/** Chromium's sandbox needs user namespaces on Linux. Each of these kernel settings takes them away at this value. */
const NO_USER_NAMESPACES = {
  'kernel/apparmor_restrict_unprivileged_userns': '1',
  'kernel/unprivileged_userns_clone': '0',
  'user/max_user_namespaces': '0',
};

function kernelSetting(name: string): string | undefined {
  try {
    return readFileSync(`/proc/sys/${name}`, 'utf8').trim();
  } catch {
    return undefined;
  }
}

/** False where a launch is known to fail. An installed browser may have a setuid helper, which Playwright's own lacks. */
export function maySandboxStart(isPlaywrightsOwn: boolean): boolean {
  if (process.platform !== 'linux') return true;
  if (process.getuid?.() === 0) return false;
  return !isPlaywrightsOwn || Object.entries(NO_USER_NAMESPACES).every(([name, off]) => kernelSetting(name) !== off);
}

export const isSandboxFailure = ({ message }: Error): boolean =>
  /sandboxing failed|SUID sandbox|new namespace|zygote_host/i.test(message);
