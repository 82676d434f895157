import { randomBytes } from 'node:crypto';
import { lstatSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { utimes } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { InputError } from '../../manifests/input-error.ts';
import { sha256 } from '../../manifests/sha256.ts';
import { FOLDER_CLAIM_MS } from '../../manifests/timeouts.ts';

/** An empty file that says who is writing to a folder: a digest of the host's name, the process id, and a random part. */
const CLAIM_FILE = /^\.greenroom-claim-([\da-f]{8})-(\d+)-[\da-f]{8}$/;
const HOST = sha256(hostname()).slice(0, 8);
/** A container gives each run the same process id, so that id alone does not make a claim this process's. */
const ownClaims = new Set<string>();

export const isClaimFile = (path: string): boolean => CLAIM_FILE.test(path);

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Process ids are reused, and mean nothing on another host, so a claim also lapses unless it is renewed. */
function isLive(dir: string, name: string): boolean {
  const [, host, pid] = CLAIM_FILE.exec(name) ?? [];
  if (!host) return false;
  if (host === HOST && Number(pid) === process.pid) return ownClaims.has(name);
  const age = Date.now() - (lstatSync(join(dir, name), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  return host === HOST ? isRunning(Number(pid)) && age < FOLDER_CLAIM_MS.here : age < FOLDER_CLAIM_MS.elsewhere;
}

export interface FolderClaim {
  name: string;
  release(): void;
}

/** Throws if another run is writing to the folder. Each run writes its claim before it looks, so two never both win. */
export function claimFolder(dir: string): FolderClaim {
  const name = `.greenroom-claim-${HOST}-${process.pid}-${randomBytes(4).toString('hex')}`;
  const file = join(dir, name);
  writeFileSync(file, '', { mode: 0o600 });
  ownClaims.add(name);
  const renew = (): unknown => Promise.allSettled([utimes(file, new Date(), new Date())]);
  const timer = setInterval(renew, FOLDER_CLAIM_MS.renewal).unref();
  const release = (): void => {
    clearInterval(timer);
    ownClaims.delete(name);
    rmSync(file, { force: true });
  };
  if (!readdirSync(dir).some((other) => other !== name && isLive(dir, other))) return { name, release };
  release();
  throw new InputError(`Another run is writing to ${dir}. Wait for it to end, or pass --out with another folder.`);
}
