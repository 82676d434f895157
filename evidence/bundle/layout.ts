export const HANDOFF_FILE = 'handoff.json';
export const REPORT_FILE = 'report.html';
export const MARKDOWN_FILE = 'handoff.md';
export const JUNIT_FILE = 'junit.xml';
export const INTEGRITY_FILE = 'integrity.json';
/** Lists each file before it is written, to tell an interrupted bundle from a user's folder. Sealing removes it. */
export const JOURNAL_FILE = '.greenroom-unsealed';
export const GITIGNORE_FILE = '.gitignore';
export const GITIGNORE = '# Written by Greenroom. Evidence is private, so git ignores this folder.\n*\n';

/** A reader may hold a whole file in memory. The handoff of 200 goals is about 2 MB. */
export const MAX_FILE_BYTES = 128 * 1024 * 1024;
