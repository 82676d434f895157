import { Refusal } from './http.mjs';

// Every amount in the shop is in cents.
const shapes = [
  { shape: 'mug', price: 2999, size: '9 × 10 cm', blurb: 'Holds a generous 350 ml, with room for three fingers.' },
  { shape: 'vase', price: 5400, size: '14 × 26 cm', blurb: 'A narrow neck keeps a few stems upright.' },
  { shape: 'bowl', price: 2400, size: '17 × 8 cm', blurb: 'Deep enough for soup, and stacks four high.' },
  { shape: 'teapot', price: 6800, size: '23 × 15 cm', blurb: 'Pours four cups without a drip.' },
  { shape: 'candle', price: 1850, size: '8 × 9 cm', blurb: 'Forty hours of beeswax in a pot worth keeping.' },
  { shape: 'jug', price: 4200, size: '15 × 20 cm', blurb: 'A litre of water, milk or tulips.' },
  { shape: 'planter', price: 3600, size: '16 × 14 cm', blurb: 'Drains through a hole in its foot.' },
  { shape: 'plate', price: 2200, size: '26 × 2 cm', blurb: 'A raised rim keeps the peas aboard.' },
  { shape: 'lamp', price: 9500, size: '24 × 38 cm', blurb: 'A thrown base under a linen shade.' },
  { shape: 'bottle', price: 3100, size: '8 × 24 cm', blurb: 'Keeps olive oil cool and in the dark.' },
];
const glazes = Object.entries({
  Amber: '#d9973b',
  Sage: '#84a07c',
  Rose: '#d58a8a',
  Blue: '#4272b8',
  Slate: '#5f6b76',
  Rust: '#b65c38',
});

/** Every shape in every glaze, staggered so that neighbours differ. */
export const products = glazes.flatMap((_, round) =>
  shapes.map((item, index) => {
    const [glaze, colour] = glazes[(round + index) % glazes.length];
    return { sku: `${glaze.toLowerCase()}-${item.shape}`, name: `${glaze} ${item.shape}`, colour, ...item };
  }),
);

export function findProduct(sku) {
  const product = products.find((candidate) => candidate.sku === sku);
  if (!product) throw new Refusal(404, 'There is no such product.');
  return product;
}

export function searchProducts(query) {
  const words = query.toLowerCase().split(/\s+/);
  return products.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
}
