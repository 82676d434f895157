/** The largest download whose content is read. */
export const MAX_DOWNLOAD_BYTES = 16 * 1024 * 1024;
/** The content of earlier downloads is dropped, so that a page in a loop cannot fill the memory. */
export const MAX_DOWNLOADS_KEPT = 10;

/** A file that the app offered. It is held in memory only. */
export interface DownloadRecord {
  name: string;
  url: string;
  step: number;
  /** Its bytes, or why they are not there. Undefined if nothing asked for them, or they have been dropped. */
  content?: Uint8Array | 'arriving' | 'too_large' | 'broken' | undefined;
}
