import { application, attributesOf, everyView, KEYBOARD, sourceOf, view } from './views.ts';

export const BUNDLE_ID = 'com.example.shop';

export class WebDriverError extends Error {
  constructor(status, error, message = error) {
    super(message);
    Object.assign(this, { status, error });
  }
}

const holds = ({ x, y, width, height }, point) =>
  point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * A device with one app, which `render(device)` draws from `state` (lost when the app stops), `disk` and `keychain`.
 * The app may set `alert` and `system` to functions that draw an alert of its own, or one of the system's.
 */
export class Simulator {
  disk = {};
  keychain = {};
  /** The system caches these, so deleting the app's folders leaves them. */
  defaults = {};
  isInstalled = true;
  launches = [];
  respectSystemAlerts = false;
  /** A sheet covers the app without appearing in the page source. */
  isCovered = false;

  constructor(render) {
    this.render = render;
    this.stop();
  }

  stop() {
    Object.assign(this, {
      state: {},
      isRunning: false,
      offset: 0,
      focus: undefined,
      alert: undefined,
      system: undefined,
    });
  }

  launch(options) {
    if (!this.isInstalled) throw new WebDriverError(500, 'unknown error', 'The app is not installed.');
    this.launches.push(options);
    this.isRunning = true;
  }

  /** Goes to another screen of the app. */
  show(screen) {
    Object.assign(this, { offset: 0, focus: undefined }).state.screen = screen;
  }

  front() {
    if (!this.isRunning) return application('com.apple.springboard', [view('Icon', 'Shop')]);
    if (this.system && this.respectSystemAlerts) return application('com.apple.springboard', [this.system()]);
    const keyboard = this.focus && view('Keyboard', '', { top: KEYBOARD.y, children: [view('Button', 'Return')] });
    const root = application(BUNDLE_ID, [this.render(this), this.alert?.(), keyboard], this.offset);
    if (keyboard) keyboard.rect = KEYBOARD;
    return root;
  }

  source() {
    return sourceOf(this.front());
  }

  /** Understands only `//Type[@a="b" and …]`. The suite with a real Appium server checks that it is XPath. */
  find(xpath) {
    const tests = [...xpath.replace(' and not(@visible="false")', '').matchAll(/@(\w+)="([^"]*)"/g)];
    const type = /^\/\/(\w+)\[/.exec(xpath)[1];
    return everyView(this.front()).filter((item) => {
      const attributes = attributesOf(item);
      return item.visible && attributes.type === type && tests.every(([, key, value]) => attributes[key] === value);
    });
  }

  focused() {
    return everyView(this.front()).find(({ input }) => input && input[1] === this.focus);
  }

  isHittable({ rect }) {
    return !this.isCovered && !(this.focus && holds(KEYBOARD, centreOf(rect)));
  }

  /** As on a device, the tap goes to whichever view is at the point. */
  #under(point, ability) {
    const all = everyView(this.front());
    const layer = all.findLast(({ type }) => type === 'Alert' || type === 'Sheet');
    return (layer ? everyView(layer) : all).findLast(
      (item) => item.visible && ability(item) && holds(item.rect, point),
    );
  }

  tap({ rect }, count = 1) {
    const item = this.#under(centreOf(rect), ({ tap, input }) => tap ?? input);
    if (item?.input) this.focus = item.input[1];
    else if (item?.enabled !== false) item?.tap(count);
  }

  type(item, text) {
    const [state, key] = item.input;
    const isEnter = text.endsWith('\n') && item.type !== 'TextView';
    state[key] = item.type === 'PickerWheel' ? text : (state[key] ?? '') + (isEnter ? text.slice(0, -1) : text);
    this.focus = isEnter || item.type === 'PickerWheel' ? undefined : key;
    if (isEnter) item.enter?.();
  }

  stroke(from, to, holdMs) {
    if (from.x <= 1 && to.x > 200) return this.state.back?.();
    if (holdMs >= 500) return this.#under(to, ({ drop }) => drop)?.drop(this.#under(from, ({ label }) => label).label);
    const list = this.#under(from, ({ scrolls }) => scrolls);
    if (list && this.offset === 0 && to.y > from.y) this.disk.refreshes = (this.disk.refreshes ?? 0) + 1;
    if (list) this.offset = Math.max(0, Math.min(list.maxOffset, this.offset + from.y - to.y));
  }
}
