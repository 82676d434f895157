// Runs in each worker, where the page script does not.

import type { PageSettings } from './protocol.ts';
import { holdSocketMessages } from './socket-messages.ts';

/** Declared by the wrapper that the driver puts around this script. */
declare const greenroomSettings: Pick<PageSettings, 'marker'>;

holdSocketMessages(greenroomSettings.marker);
