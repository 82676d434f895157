import { XMLParser } from 'fast-xml-parser';
import { WalkError } from '../../evidence/causes.ts';

/** About 30,000 elements, which XCUITest itself would take minutes to list. */
const MAX_SOURCE_LENGTH = 8 * 1024 * 1024;
const TAG_PREFIX = 'XCUIElementType';

/** In points. */
export interface Point {
  x: number;
  y: number;
}

export interface Rect extends Point {
  width: number;
  height: number;
}

/** An element as XCUITest reports it. Missing attributes are empty. */
export interface NativeElement {
  tag: string;
  /** The type without its prefix, such as Button. */
  type: string;
  /** The accessibility identifier, else the label. */
  name: string;
  label: string;
  value: string;
  placeholder: string;
  traits: string[];
  isVisible: boolean;
  isEnabled: boolean;
  isAccessible: boolean;
  /** Set only on an application element. */
  bundleId: string;
  rect: Rect;
  children: NativeElement[];
}

type XmlNode = Record<string, XmlNode[]> & { ':@'?: Record<string, string> };

const parser = new XMLParser({
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  ignoreDeclaration: true,
  trimValues: false,
  // Line breaks in a label come as numeric references.
  htmlEntities: true,
  processEntities: { maxTotalExpansions: MAX_SOURCE_LENGTH, maxExpandedLength: MAX_SOURCE_LENGTH },
});

function elementsOf(items: XmlNode[]): NativeElement[] {
  return items.flatMap((item) => {
    const tag = Object.keys(item).find((key) => key !== ':@');
    if (!tag || tag === '#text') return [];
    const attributes = item[':@'] ?? {};
    const { type = tag, name = '', label = '', value = '', placeholderValue = '', traits = '' } = attributes;
    const number = (key: string): number => Number(attributes[key]) || 0;
    return {
      tag,
      name,
      label,
      value,
      type: type.replace(TAG_PREFIX, ''),
      placeholder: placeholderValue,
      traits: traits.split(/,\s*/),
      isVisible: attributes.visible !== 'false',
      isEnabled: attributes.enabled !== 'false',
      isAccessible: attributes.accessible === 'true',
      bundleId: attributes.bundleId ?? '',
      rect: { x: number('x'), y: number('y'), width: number('width'), height: number('height') },
      children: elementsOf(item[tag] ?? []),
    };
  });
}

/** Parses the XML of GET /source, and returns its application element. */
export function parseSource(xml: string): NativeElement {
  if (xml.length > MAX_SOURCE_LENGTH) throw new WalkError('limit_exceeded', "The screen's source is over 8 MiB.");
  let roots: NativeElement[];
  try {
    roots = elementsOf(parser.parse(xml, true) as XmlNode[]);
  } catch {
    // The parser's error is dropped, because it quotes text from the screen.
    throw new WalkError('simulator_error', "Appium's source of the screen is not well-formed XML.");
  }
  const application = roots.flatMap(flatten).find(({ type }) => type === 'Application');
  if (application?.rect.width && application.rect.height) return application;
  throw new WalkError('simulator_error', "Appium's source of the screen holds no application.");
}

/** An element and its descendants, in order. */
export function flatten(element: NativeElement): NativeElement[] {
  return [element, ...element.children.flatMap(flatten)];
}

/** The topmost navigation bar. There are several when one screen is pushed over another. */
export function navigationBarIn(root: NativeElement): NativeElement | undefined {
  return flatten(root).findLast(({ type, isVisible }) => type === 'NavigationBar' && isVisible);
}

export const centreOf = ({ x, y, width, height }: Rect): Point => ({ x: x + width / 2, y: y + height / 2 });

export function contains({ x, y, width, height }: Rect, point: Point): boolean {
  return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
}

/** XPath has no escapes, so text with a double quote is built with concat(). */
function xpathString(text: string): string {
  return text.includes('"') ? `concat("${text.replaceAll('"', `", '"', "`)}")` : `"${text}"`;
}

/** Matches the element only while its name, label and bounds are unchanged, so a tap hits what the guard checked. */
export function xpathOf({ tag, name, label, rect }: NativeElement): string {
  const tests = Object.entries({ ...rect, name, label })
    .filter(([, value]) => value !== '')
    .map(([key, value]) => `@${key}=${xpathString(String(value))}`);
  return `//${tag}[${tests.join(' and ')} and not(@visible="false")]`;
}
