// Runs in every document before the app's own scripts. It holds no secret and decides nothing.

import { noteTextChange, watchBriefText } from './brief-text.ts';
import { watchCalls } from './calls.ts';
import { nextChange, watchChanges } from './changes.ts';
import { ignorePaste, watchClipboard } from './clipboard.ts';
import { holdsCode, pasteCode } from './drawn-fields.ts';
import { runLateTimers } from './early-timers.ts';
import {
  choose,
  confineTyping,
  pick,
  rectsOf,
  scroll,
  selectContents,
  setFocus,
  visibleArea,
  watchTyping,
} from './editing.ts';
import { elementOf } from './elements.ts';
import { aroundHidden } from './hidden-targets.ts';
import { waitForIdle, watchReactSlices } from './idle.ts';
import { watchInputs } from './inputs.ts';
import { refuseLargeBodies } from './large-bodies.ts';
import { bringIntoView, layoutsOf } from './layout.ts';
import { watchListeners } from './listeners.ts';
import { nextFrame, settings } from './natives.ts';
import { addLongAnimations, watchOtherDelays } from './other-delays.ts';
import { findPanes, movePane, watchIntersections } from './panes.ts';
import { watchPermissions } from './permissions.ts';
import { aim, reveal, throughFrame } from './pointer.ts';
import { endPress, expectPress, holdPress, watchPresses } from './presses.ts';
import { PAGE_API } from './protocol.ts';
import { refsAt, selectWords } from './selection.ts';
import { watchSideChannels } from './side-channels.ts';
import { snapshot } from './snapshot.ts';
import { holdSocketMessages } from './socket-messages.ts';
import { holdStill, release } from './stillness.ts';
import { hasActionSetTimer, isBeforeActions, timingOfRequest, watchTimers } from './timers.ts';
import { areSeen } from './visible-text.ts';

const api = {
  ...{ snapshot, waitForIdle, nextChange, nextFrame, elementOf, rectsOf, visibleArea },
  ...{ aim, reveal, throughFrame, expectPress, holdPress, endPress, aroundHidden },
  ...{ selectContents, setFocus, pick, choose, scroll, pasteCode, holdsCode, selectWords, refsAt },
  ...{ areSeen, findPanes, movePane },
  ...{ confineTyping, hasActionSetTimer },
  ...{ layoutsOf, bringIntoView, holdStill, release, ignorePaste },
  runLateTimers: (): Promise<boolean> => {
    addLongAnimations();
    return runLateTimers();
  },
};

export type PageApi = typeof api;

if (settings.reportsInputs) {
  watchListeners();
  watchInputs();
} else if (!(Symbol.for(PAGE_API) in window)) {
  Object.defineProperty(window, Symbol.for(PAGE_API), { value: Object.freeze(api) });
  watchSideChannels();
  watchPermissions();
  holdSocketMessages(settings.marker, timingOfRequest);
  watchPresses();
  watchTyping();
  watchChanges(noteTextChange);
  watchBriefText();
  watchTimers();
  watchCalls({ isBeforeActions, timingOfRequest });
  watchReactSlices();
  watchOtherDelays();
  watchListeners();
  refuseLargeBodies();
  watchIntersections();
  watchClipboard();
}
