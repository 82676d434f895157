// Describes a screen as XCUITest would, laid out as one column.

export const SCREEN = { x: 0, y: 0, width: 390, height: 844 };
export const KEYBOARD = { x: 0, y: 600, width: 390, height: 244 };
const ROW = 44;

/** `options` are XML attributes, `children`, and what the stand-in acts on: `tap`, `input`, `enter` and `drop`. */
export const view = (type, label = '', options = {}) => ({ type, label, children: [], ...options });
export const text = (label, options = {}) => view('StaticText', label, { value: label, ...options });
export const button = (label, tap = () => {}, options = {}) => view('Button', label, { tap, ...options });
export const group = (...children) => view('Other', '', { children: children.filter(Boolean) });
export const cell = (children, options = {}) => view('Cell', '', { children, ...options });
export const table = (children) => view('Table', '', { children, scrolls: true });

/** A field that edits `state[key]`. */
export const field = (placeholder, state, key, options = {}) =>
  view('TextField', '', { placeholderValue: placeholder, input: [state, key], ...options });

/** As in SwiftUI, only the small switch inside the row reacts. */
export function toggle(label, state, key) {
  const value = state[key] ? '1' : '0';
  const knob = view('Switch', '', { value, trailing: true, tap: () => Object.assign(state, { [key]: !state[key] }) });
  return view('Switch', label, { value, children: [text(label), knob] });
}

export const page = (title, children, barButtons = []) =>
  group(
    view('NavigationBar', '', { name: title, children: [text(title), ...barButtons] }),
    group(...[children].flat()),
  );

export const alert = (title, children) =>
  view('Alert', title, { top: 300, children: [group(text(title), ...children)] });

/** Gives each view its `rect` and `visible`, and returns where the next one starts. */
function place(item, top, clip, offset) {
  const y = item.top ?? top;
  const isOneLine = ['Cell', 'Switch', 'NavigationBar'].includes(item.type);
  const inner = item.scrolls ? { top: y, bottom: SCREEN.height } : clip;
  let next = item.scrolls ? y - offset : y;
  for (const child of item.children) next = place(child, isOneLine ? y : next, inner, offset);
  if (item.scrolls) item.maxOffset = Math.max(0, next + offset - SCREEN.height);
  const height = item.scrolls ? SCREEN.height - y : Math.max(ROW, next - y);
  item.rect = { x: item.trailing ? 300 : 0, y, width: item.trailing ? 90 : SCREEN.width, height };
  item.visible ??= y + height > clip.top && y < clip.bottom;
  return y + height;
}

export const everyView = (item) => [item, ...item.children.flatMap(everyView)];

export function application(bundleId, children, offset = 0) {
  const root = view('Application', 'App', { bundleId, children: children.filter(Boolean) });
  for (const child of root.children) place(child, 50, { top: 0, bottom: SCREEN.height }, offset);
  for (const list of everyView(root).filter(({ scrolls }) => scrolls)) {
    const value = `${Math.round((100 * offset) / (list.maxOffset || 1))}%`;
    const rect = { ...list.rect, x: 357, width: 30 };
    list.children.push(view('Other', 'Vertical scroll bar, 2 pages', { value, rect, visible: true }));
  }
  return Object.assign(root, { rect: SCREEN, visible: true });
}

export function attributesOf(item) {
  const { type, label, name = label, rect, visible, enabled = true, traits, bundleId, placeholderValue, input } = item;
  const typed = input && (input[0][input[1]] ?? '');
  const value = input
    ? (type === 'SecureTextField' ? '•'.repeat(typed.length) : typed) || placeholderValue
    : item.value;
  const accessible = item.accessible ?? item.children.length === 0;
  const all = { value, name, label, enabled, visible, accessible, ...rect, traits, bundleId, placeholderValue };
  const given = Object.entries(all).filter(([, each]) => each !== undefined && each !== '');
  return { type: `XCUIElementType${type}`, ...Object.fromEntries(given.map(([key, each]) => [key, String(each)])) };
}

const ENTITIES = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\n': '&#10;' };

export function xmlOf(item) {
  const attributes = attributesOf(item);
  const written = Object.entries(attributes).map(
    ([key, value]) => `${key}="${value.replace(/[&<>"\n]/g, (sign) => ENTITIES[sign])}"`,
  );
  return `<${attributes.type} ${written.join(' ')}>\n${item.children.map(xmlOf).join('')}</${attributes.type}>\n`;
}

export const sourceOf = (root) => `<?xml version="1.0" encoding="UTF-8"?><AppiumAUT>${xmlOf(root)}</AppiumAUT>`;
