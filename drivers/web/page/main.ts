// Runs in every document before the app's own scripts. It holds no secret and decides nothing.

import { nextChange, watchChanges } from './changes.ts';
import { choose, confineTyping, pick, rectsOf, scroll, selectContents, visibleArea, watchTyping } from './editing.ts';
import { elementOf } from './elements.ts';
import { waitForIdle } from './idle.ts';
import { watchListeners } from './listeners.ts';
import { nextFrame } from './natives.ts';
import { findPanes, movePane, watchIntersections } from './panes.ts';
import { aim, endPress, expectPress, reveal, throughFrame, watchPresses } from './pointer.ts';
import { PAGE_API } from './protocol.ts';
import { watchSideChannels } from './side-channels.ts';
import { snapshot } from './snapshot.ts';
import { reactionDueIn, watchTimers } from './timers.ts';
import { areSeen } from './visible-text.ts';

const api = {
  ...{ snapshot, waitForIdle, nextChange, nextFrame, elementOf, rectsOf, visibleArea },
  ...{ aim, reveal, throughFrame, expectPress, endPress },
  ...{ selectContents, pick, choose, scroll },
  ...{ areSeen, findPanes, movePane },
  ...{ confineTyping, reactionDueIn },
};

export type PageApi = typeof api;

if (!(Symbol.for(PAGE_API) in window)) {
  Object.defineProperty(window, Symbol.for(PAGE_API), { value: Object.freeze(api) });
  watchSideChannels();
  watchPresses();
  watchTyping();
  watchChanges();
  watchTimers();
  watchListeners();
  watchIntersections();
}
