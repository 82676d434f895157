import { readFile, stat } from 'node:fs/promises';
import type { CDPSession, Download } from 'playwright';
import { type DownloadRecord, MAX_DOWNLOAD_BYTES } from '../../downloads.ts';

/** Reads a tab's downloads into memory, for a goal whose oracles ask what is in them. */
export class DownloadReader {
  readonly #keepsFiles: boolean;
  readonly #underWay = new Map<Download, DownloadRecord>();

  /** With `keepsFiles`, a Playwright test may use the files too, so none is removed or cut short. */
  constructor(keepsFiles: boolean) {
    this.#keepsFiles = keepsFiles;
  }

  /** Stops a download once it is past the limit, because one with no end would fill the disk. */
  watchTab(cdp: CDPSession): void {
    if (this.#keepsFiles) return;
    const urls = new Map<string, string>();
    cdp.on('Page.downloadWillBegin', ({ guid, url }) => urls.set(guid, url));
    cdp.on('Page.downloadProgress', ({ guid, receivedBytes, totalBytes }) => {
      if (Math.max(receivedBytes, totalBytes) <= MAX_DOWNLOAD_BYTES) return;
      for (const [download, record] of this.#underWay) {
        if (download.url() !== urls.get(guid)) continue;
        record.content = 'too_large';
        void Promise.allSettled([download.cancel()]);
      }
    });
  }

  async read(download: Download, record: DownloadRecord): Promise<void> {
    record.content = 'arriving';
    this.#underWay.set(download, record);
    const content = await download
      .path()
      .then(async (path) => ((await stat(path)).size > MAX_DOWNLOAD_BYTES ? ('too_large' as const) : readFile(path)))
      .catch(() => 'broken' as const);
    this.#underWay.delete(download);
    if (!this.#keepsFiles) await Promise.allSettled([download.delete()]);
    if (record.content === 'arriving') record.content = content;
  }
}
