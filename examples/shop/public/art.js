import { html } from './html.js';

// Each shape is a filled body, glaze-coloured lines, and a detail with its own colour, on a 120 × 100 canvas.
const shine = '#ffffff55';
const shapes = {
  mug: ['M36 32h42v42q0 10-10 10H46q-10 0-10-10z', 'M78 43c20-3 20 27 0 26', 'M36 32h42v8H36z', shine],
  vase: ['M50 16h20c-9 24 14 28 12 48q-1 13-11 20H49q-10-7-11-20c-2-20 21-24 12-48z', '', 'M39 57h42l1 7H38z', shine],
  bowl: ['M24 46h72q-2 25-23 33v5H47v-5q-21-8-23-33z', '', 'M24 46h72l-1 7H25z', shine],
  teapot: [
    'M46 84C28 70 34 40 56 37c-6-11 14-11 8 0 22 3 28 33 10 47z',
    'M38 68C26 66 30 52 21 48M82 50c20-7 20 24-1 22',
    'M43 45h34l3 4H40z',
    shine,
  ],
  candle: ['M40 48h40v30q0 6-6 6H46q-6 0-6-6z', '', 'M60 20c11 14 8 25 0 25s-11-11 0-25z', '#f2b544'],
  jug: [
    'M34 22h38c-5 18 8 28 6 52q-1 10-9 10H48q-8 0-9-10c-2-24 12-34-5-52z',
    'M72 34c24 0 20 26 6 30',
    'M39 66h39v6H39z',
    shine,
  ],
  planter: [
    'M37 52h46v9h-3l-5 23H45l-5-23h-3z',
    '',
    'M59 52Q36 48 35 28q17 3 22 17-7-18 4-32 9 16 2 32 7-13 23-14-4 19-25 21z',
    '#4f7d5b',
  ],
  plate: ['M60 18a33 33 0 1 0 .01 0z', '', 'M60 28a23 23 0 1 0 .01 0z', shine],
  lamp: ['M57 44h6v7c17 6 16 26 7 33H50c-9-7-10-27 7-33z', '', 'M46 14h28l12 32H34z', '#ecd9b8'],
  bottle: [
    'M55 21h10v15q11 6 11 17v26q0 5-5 5H49q-5 0-5-5V53q0-11 11-17z',
    '',
    'M56 13h8v8h-8zM44 57h32v15H44z',
    '#ecd9b8',
  ],
};

export function art({ shape, colour }) {
  const [body, lines, detail, detailColour] = shapes[shape];
  return html`<svg class="art" viewBox="0 0 120 100" aria-hidden="true" style="background: ${colour}26">
    <ellipse cx="60" cy="85" rx="30" ry="3" fill="#0002"/>
    <path d="${lines}" fill="none" stroke="${colour}" stroke-width="6" stroke-linecap="round"/>
    <path d="${body}" fill="${colour}"/><path d="${detail}" fill="${detailColour}"/>
  </svg>`;
}
