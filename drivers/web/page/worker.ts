// Runs in each worker, where the page script does not.

import type { PageSettings } from './protocol.ts';
import { holdSocketMessages } from './socket-messages.ts';

/** Declared by the wrapper that the driver puts around this script. */
declare const greenroomSettings: Pick<PageSettings, 'marker'>;

const { marker } = greenroomSettings;
try {
  if ('WebSocket' in globalThis) holdSocketMessages(marker);
} catch (error) {
  // The worker's own script has run first, and may have frozen the class.
  console.debug(marker + JSON.stringify({ kind: 'socketsUnheld', value: String(error) }));
}
