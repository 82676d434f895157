// Pictures as plain pixels. Only a goal with a `screenshot` oracle loads this file and its libraries.

import pixelmatch from 'pixelmatch';
import sharp from 'sharp';
import type { Box } from '../../drivers/inspector.ts';

export interface Pixels {
  /** Red, green, blue and alpha, row by row. */
  data: Buffer;
  width: number;
  height: number;
}

export interface Difference {
  count: number;
  /** Around the pixels that differ. */
  box: Box | undefined;
  /** The expected picture, faded, with those pixels in red. */
  picture: Pixels;
}

/** No design is likely to use this colour, so a baseline shows by it where its masks were. */
const MASK = Buffer.from([201, 63, 209, 255]);
const RED = Buffer.from([255, 0, 0, 255]);
const OUTLINE = Buffer.from([255, 140, 0, 255]);
/** Extra pixels that cover the anti-aliased edge of text. */
const MASK_MARGIN = 2;
const OUTLINE_GAP = 6;
/** About 6 of 255 levels of grey. pixelmatch's own default would miss a light grey card on white. */
const COLOUR_THRESHOLD = 0.025;

export async function decode(png: Uint8Array): Promise<Pixels> {
  const { data, info } = await sharp(png)
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export function encode({ data, width, height }: Pixels): Promise<Buffer> {
  return sharp(data, { raw: { width, height, channels: 4 } })
    .removeAlpha()
    .png()
    .toBuffer();
}

export function grown({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function around(a: Box | undefined, b: Box | undefined): Box | undefined {
  if (!a || !b) return a ?? b;
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** The offsets at which each row of a box starts and ends in a picture's data. */
function rowsOf({ width, height }: Pixels, box: Box): [number, number][] {
  const [left, right] = [Math.max(0, Math.floor(box.x)), Math.min(width, Math.ceil(box.x + box.width))];
  const [top, bottom] = [Math.max(0, Math.floor(box.y)), Math.min(height, Math.ceil(box.y + box.height))];
  const length = right > left ? Math.max(0, bottom - top) : 0;
  return Array.from({ length }, (_row, index) => [
    ((top + index) * width + left) * 4,
    ((top + index) * width + right) * 4,
  ]);
}

function fill(picture: Pixels, box: Box, colour: Buffer): void {
  for (const [start, end] of rowsOf(picture, box)) picture.data.fill(colour, start, end);
}

export function paintMasks(picture: Pixels, boxes: readonly Box[]): void {
  for (const box of boxes) if (box.width > 0 && box.height > 0) fill(picture, grown(box, MASK_MARGIN), MASK);
}

export const isAllMasked = ({ data }: Pixels): boolean => data.equals(Buffer.alloc(data.length, MASK));

/** A copy of a box of whole pixels. What lies outside the picture is black. */
export function cut(picture: Pixels, box: Box): Pixels {
  const { width, height } = box;
  const data = Buffer.alloc(width * height * 4, Buffer.from([0, 0, 0, 255]));
  for (const [row, [start, end]] of rowsOf(picture, box).entries())
    picture.data.copy(data, row * width * 4, start, end);
  return { data, width, height };
}

/** Masked text is not always as wide as it was, so a mask that both pictures have is made as wide as the wider. */
function evenMasks(a: Pixels, b: Pixels): void {
  const mask = MASK.readUInt32LE();
  for (const [rowStart, rowEnd] of rowsOf(a, { ...a, x: 0, y: 0 })) {
    let [start, isShared] = [rowStart, false];
    for (let at = rowStart; at <= rowEnd; at += 4) {
      const [inA, inB] = [
        at < rowEnd && a.data.readUInt32LE(at) === mask,
        at < rowEnd && b.data.readUInt32LE(at) === mask,
      ];
      isShared ||= inA && inB;
      if (inA || inB) continue;
      if (isShared) for (const { data } of [a, b]) data.fill(MASK, start, at);
      [start, isShared] = [at + 4, false];
    }
  }
}

function boxOfRed({ data, width }: Pixels): Box | undefined {
  const red = RED.readUInt32LE();
  let box: Box | undefined;
  for (let at = 0; at < data.length; at += 4)
    if (data.readUInt32LE(at) === red)
      box = around(box, { x: (at / 4) % width, y: Math.floor(at / 4 / width), width: 1, height: 1 });
  return box;
}

export const areIdentical = (a: Pixels, b: Pixels): boolean => a.width === b.width && a.data.equals(b.data);

/** Pictures of different sizes are compared at the larger. Anti-aliasing and what is in `ignored` never differ. */
export function differenceOf(expected: Pixels, actual: Pixels, ignored?: Box): Difference {
  const [width, height] = [Math.max(expected.width, actual.width), Math.max(expected.height, actual.height)];
  const [a, b] = [expected, actual].map((picture) => cut(picture, { x: 0, y: 0, width, height })) as [Pixels, Pixels];
  if (ignored) for (const picture of [a, b]) fill(picture, ignored, OUTLINE);
  evenMasks(a, b);
  const picture = { data: Buffer.alloc(a.data.length), width, height };
  const options = { threshold: COLOUR_THRESHOLD, alpha: 0.25, aaColor: [255, 200, 200] as [number, number, number] };
  const count = pixelmatch(a.data, b.data, picture.data, width, height, options);
  const box = count > 0 ? boxOfRed(picture) : undefined;
  // A few red pixels are easy to miss in a picture that is scaled down.
  const frame = box && grown(box, OUTLINE_GAP);
  const edges = frame
    ? [
        { height: 2 },
        { width: 2 },
        { y: frame.y + frame.height - 2, height: 2 },
        { x: frame.x + frame.width - 2, width: 2 },
      ]
    : [];
  for (const edge of edges) fill(picture, { ...(frame as Box), ...edge }, OUTLINE);
  return { count, box, picture };
}
