export const JPEG_QUALITY = 70;
const MASK_COLOUR = '#30343f';
/** Extra pixels that cover the anti-aliased edge of text. */
const MARGIN = 2;

interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export async function loadSharp(): Promise<typeof import('sharp').default> {
  return (await import('sharp')).default;
}

/** Masks areas of an image, and returns a JPEG. The areas are in the units of `screenWidth`. */
export async function paintOver(image: Uint8Array, areas: readonly Area[], screenWidth: number): Promise<Uint8Array> {
  const sharp = await loadSharp();
  const picture = sharp(image);
  const size = await picture.metadata();
  const scale = size.width / screenWidth;
  const patches = areas.flatMap(({ x, y, width, height }) => {
    const [left, top] = [x, y].map((edge) => Math.max(0, Math.floor((edge - MARGIN) * scale))) as [number, number];
    const right = Math.min(size.width, Math.ceil((x + width + MARGIN) * scale));
    const bottom = Math.min(size.height, Math.ceil((y + height + MARGIN) * scale));
    if (width === 0 || height === 0 || right <= left || bottom <= top) return [];
    const create = { width: right - left, height: bottom - top, channels: 3 as const, background: MASK_COLOUR };
    return [{ left, top, input: { create } }];
  });
  const distinct = new Map(patches.map((patch) => [JSON.stringify(patch), patch]));
  return picture
    .composite([...distinct.values()])
    .jpeg({ quality: JPEG_QUALITY, optimiseCoding: false })
    .toBuffer();
}
