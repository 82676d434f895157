// The files that `screenshot` oracles compare with.

export const BASELINES_FOLDER = '.greenroom/baselines';
export const MAX_BASELINE_BYTES = 32 * 1024 * 1024;
/** A bundle names the file that `accept` writes, so nothing else may match. */
export const BASELINE_PATH = /^\.greenroom\/baselines\/[\p{L}\p{N}][\p{L}\p{N}_.-]*\.png$/u;

const PNG_START = Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR', 'latin1');

export interface Size {
  width: number;
  height: number;
}

/** Systems draw text differently, and each row of a matrix is a goal of its own. */
export function baselinePath(name: string, goalId: string, { width, height }: Size, isDark: boolean): string {
  return `${BASELINES_FOLDER}/${name}.${goalId}.${process.platform}-${width}x${height}${isDark ? '-dark' : ''}.png`;
}

/** The size that a PNG declares, or what is wrong with the file. Nothing is decoded, so a huge one costs nothing. */
export function sizeOfBaseline(bytes: Uint8Array): Size | string {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.length > MAX_BASELINE_BYTES) return `is over ${MAX_BASELINE_BYTES / 2 ** 20} MiB`;
  if (file.toString('latin1', 0, 40).startsWith('version https://git-lfs'))
    return 'is a Git LFS pointer, so run "git lfs pull" before you walk';
  const isPng = file.length >= PNG_START.length + 8 && file.subarray(0, PNG_START.length).equals(PNG_START);
  return isPng ? { width: file.readUInt32BE(16), height: file.readUInt32BE(20) } : 'is not a PNG file';
}
