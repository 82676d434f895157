import { OUTCOMES, type Outcome } from '../../causes.ts';

const ICONS: Record<Outcome, string> = {
  passed: 'M7 12.5l3.5 3.5 6.5-7.5',
  failed: 'M8 8l8 8M16 8l-8 8',
  blocked: 'M7 12h10',
  inconclusive: 'M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1-1.5 1.7M12 17.3v.1',
};

function outcomeStyles(outcome: Outcome): string {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="${ICONS[outcome]}" fill="none" stroke="#000" stroke-width="2.4" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
  return `
.${outcome} { --tone: var(--${outcome}) }
.icon.${outcome}::before { mask-image: url(data:image/svg+xml,${encodeURIComponent(svg)}) }
#goals > :has([value=${outcome}]:checked) + .rows > :not(.${outcome}) { display: none }`;
}

/** The CSS is rendered as text, so it must avoid what HTML escapes: double quotes, ampersands and less-than signs. */
export const STYLES = `
:root {
  color-scheme: light dark; scrollbar-color: var(--soft) transparent;
  --page: #f5f6f4; --card: #fff; --well: #f1f3f0; --line: #d9ddd7; --ink: #18201b; --soft: #545f58; --link: #0b5cad;
  --passed: #16713c; --failed: #b9231f; --blocked: #8f5200; --inconclusive: #5548b8;
  --mono: 0.8125rem/1.45 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101412; --card: #191f1b; --well: #222a25; --line: #333d36; --ink: #e8ede9; --soft: #a3b0a7; --link: #83bcf7;
    --passed: #62d38d; --failed: #ff8f87; --blocked: #f2b859; --inconclusive: #b7aefc;
  }
}
${OUTCOMES.map(outcomeStyles).join('')}

* { box-sizing: border-box; margin: 0; min-width: 0 }
body {
  max-width: 120rem; margin: auto; padding: 0.75rem clamp(0.5rem, 1.25vw, 2rem) 3rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 0.875rem/1.45 system-ui, -apple-system, 'Segoe UI', sans-serif;
}
a { color: var(--link); text-underline-offset: 0.15em }
ul { padding: 0; list-style: none }
code, pre, samp, .expected, .evidence { font: var(--mono) }
pre, blockquote { padding: 0.5rem 0.65rem; border-radius: 0.4rem; background: var(--well); white-space: pre-wrap }
blockquote { font-style: italic }
:focus-visible, .filter label:has(:focus-visible) { outline: 2px solid var(--link); outline-offset: 1px }
h2 { font-size: 1.125rem }
h3 { font-size: 0.9375rem }
main > h2, #goals > .heading { margin: 1.75rem 0 0.6rem }
small { font-size: 0.75rem; font-weight: 400 }
small, dt, footer, .meta, .gist, .source, .heading p { color: var(--soft) }
footer { margin-top: 2rem; font-size: 0.8125rem }

.icon { display: inline-grid; flex: none; width: 1.15rem; height: 1.15rem; border-radius: 50%; background: var(--tone); print-color-adjust: exact }
.icon::before { content: ''; background: var(--card); mask-size: contain }
.icon.unchecked { border: 2px dashed var(--soft); background: none }
.icon.unchecked::before { content: none }
.badge, .remark {
  flex: none; padding: 0.1rem 0.6rem; border-radius: 1rem; font-size: 0.75rem; font-weight: 600;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 10%, var(--card));
}
.remark { --tone: var(--soft); max-width: 100% }

header, .heading { display: flex; flex-wrap: wrap; gap: 0.3rem 0.75rem; align-items: center }
header { margin-bottom: 0.6rem }
h1 { display: flex; gap: 0.5rem; align-items: center; color: var(--tone); font-size: 1.625rem; letter-spacing: -0.02em }
h1 span + span::first-letter { text-transform: uppercase }
h1 .icon { width: 0.95em; height: 0.95em }
.tally { margin-right: auto; font-size: 1rem }
.meta { display: flex; flex-wrap: wrap; gap: 0 1rem; font-size: 0.75rem }
.brand { font-weight: 700; letter-spacing: 0.12em; text-transform: uppercase }
.shortcuts { display: flex; gap: 0.35rem; margin: -2px -2px 0.4rem; padding: 2px; overflow-x: auto; scrollbar-width: thin }
.shortcuts a {
  display: flex; flex: none; gap: 0.35rem; align-items: center; padding: 0.2rem 0.6rem 0.2rem 0.4rem; border: 1px solid var(--line);
  border-radius: 1rem; background: var(--card); color: inherit; font-size: 0.8125rem; text-decoration: none;
}
.shortcuts a:hover { border-color: var(--link) }
.shortcuts a:last-child { padding-left: 0.6rem; color: var(--link) }
.shortcuts .icon { width: 0.95rem; height: 0.95rem }
.notice, .next, .note {
  padding: 0.4rem 0.7rem; border-radius: 0.4rem; background: color-mix(in srgb, var(--tone) 9%, var(--card));
}
.notice { --tone: var(--blocked); flex-basis: 100%; border-left: 4px solid var(--tone); font-weight: 600 }
.notice a { margin-left: 0.6rem }
.next strong { margin-right: 0.35rem; color: var(--tone) }
.paste { margin-block: 0.35rem 0.2rem; border: 1px solid var(--line); background: var(--card); user-select: all }

.goal, .rows, main > :is(.facts, .lines) { border: 1px solid var(--line); border-radius: 0.6rem; background: var(--card) }
.goal, main > :is(.facts, .lines) { padding: 0.7rem clamp(0.6rem, 1.25vw, 1.25rem) }
.goal { display: none; border-top: 4px solid var(--tone); scroll-margin-top: 20rem }
.goal:target, .goal:has(:target), .walks:not(:has(:target)) > .featured { display: block }
.heading p { flex: 1 1 16rem }
.shortened { margin-bottom: 0.5rem; color: var(--soft) }
.tries { display: flex; flex-basis: 100%; flex-wrap: wrap; gap: 0.25rem 1rem }
.tries a { display: flex; gap: 0.35rem; align-items: center; padding-block: 0.2rem }
.tries [aria-current=true] { color: var(--ink); font-weight: 600; text-decoration: none }
.story {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(min(28rem, 100%), 1fr)); gap: 0.5rem 1.5rem;
  align-items: start; margin-block: 0.4rem 0.7rem;
}
.story > :first-child { display: grid; gap: 0.4rem }
.story .claims li { padding: 0.15rem 0; border: 0 }
.story .evidence, .story > :first-child .source { display: none }
.story .claims li { flex-wrap: wrap }
.story .source { flex-basis: 100%; padding-left: 1.75rem }
.cause { font-size: 0.9375rem; font-weight: 600; white-space: pre-wrap }
.cause small { display: inline-block }
.cause small code { margin-right: 0.3rem }
.evidence a { display: inline-block; margin-right: 0.6rem; padding-block: 0.2rem }
.diff :is(ins, del) {
  display: block; margin-inline: -0.65rem; padding-inline: 0.65rem; text-decoration: none;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 13%, var(--card));
}
.diff ins { --tone: var(--passed) }
.diff del { --tone: var(--failed) }
.comparison { display: flex; grid-column: 1 / -1; flex-wrap: wrap; gap: 0.25rem 0.75rem }
.comparison > figure { flex: 1 1 16rem; max-width: 40rem }
.comparison > small { flex-basis: 100% }

.part { display: grid; grid-template-columns: 13.75rem 1fr; gap: 0.25rem 0; margin-top: 0.75rem; padding-top: 0.75rem; border-top: 1px solid var(--line) }
.part > h3 { padding-right: 1rem }
.claims li { display: flex; gap: 0 0.6rem }
:is(.claims, .lines) li + li { margin-top: 0.35rem; padding-top: 0.35rem; border-top: 1px solid var(--line) }
.story .claims li + li { margin: 0 }
.claims .icon { margin-top: 0.1rem }
.claims dl, .facts { display: grid; grid-template-columns: auto 1fr; gap: 0 0.6rem; align-items: baseline }
.claims dl { flex: 1 }
.claims dt, .source { font-size: 0.75rem }
.facts { grid-template-columns: minmax(6.5rem, min(11rem, 25%)) 1fr; row-gap: 0.2rem }

.filter { display: flex; flex-wrap: wrap; gap: 0.35rem }
.filter label {
  position: relative; padding: 0.25rem 0.75rem; border: 1px solid var(--line); border-radius: 1rem;
  background: var(--card); color: var(--tone); font-weight: 600; text-transform: capitalize;
}
.filter .all { --tone: var(--ink) }
.filter label:has(:checked) { background: var(--tone); color: var(--card) }
.filter input { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; cursor: pointer }
.rows { overflow: hidden }
.rows li { margin-top: -1px; border-top: 1px solid var(--line) }
.rows a { display: flex; gap: 0.15rem 0.6rem; align-items: center; padding: 0.55rem 1rem; color: inherit; text-decoration: none; outline-offset: -3px }
.rows a:hover { background: var(--well) }
.rows small { flex: none }
.gist { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }

@media (max-width: 48rem) {
  .part { grid-template-columns: 1fr }
  .heading p { flex-basis: 100% }
  .brand { display: none }
  .rows a, .claims li { flex-wrap: wrap }
  .rows small { margin-left: auto }
  .gist { order: 1 }
  .gist, .source { flex-basis: 100%; padding-left: 1.75rem }
}
`;
