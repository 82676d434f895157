/** The CSS is rendered as text, so it must avoid what HTML escapes: double quotes, ampersands and less-than signs. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #f5f6f4; --card: #fff; --well: #eef0ed; --line: #d9ddd7; --ink: #18201b; --soft: #545f58; --link: #0b5cad;
  --passed: #16713c; --failed: #b9231f; --blocked: #8f5200; --inconclusive: #5548b8;
  --mono: 0.875em ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #101412; --card: #191f1b; --well: #222a25; --line: #333d36; --ink: #e8ede9; --soft: #a3b0a7; --link: #83bcf7;
    --passed: #62d38d; --failed: #ff8f87; --blocked: #f2b859; --inconclusive: #b7aefc;
  }
}
.passed { --tone: var(--passed) } .failed { --tone: var(--failed) }
.blocked { --tone: var(--blocked) } .inconclusive { --tone: var(--inconclusive) }

* { box-sizing: border-box; margin: 0; min-width: 0 }
body {
  max-width: 76rem; margin: auto; padding: 1.5rem clamp(0.75rem, 3vw, 2rem) 3rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 0.9375rem/1.5 system-ui, -apple-system, 'Segoe UI', sans-serif;
}
a { color: var(--link); text-underline-offset: 0.15em }
ul { padding: 0; list-style: none }
code, pre, .expected, .evidence { font: var(--mono) }
pre, blockquote { padding: 0.75rem 1rem; border-radius: 0.5rem; background: var(--well); white-space: pre-wrap }
blockquote { font-style: italic }
:focus-visible, .film label:has(:focus-visible) { outline: 2px solid var(--link); outline-offset: 2px }
main > h2 { margin: 2rem 0 0.75rem; font-size: 1.125rem }
h4 { margin: 1.5rem 0 0.5rem; font-size: 0.9375rem }
h4 small { margin-left: 0.75rem; font-size: 0.8125rem; font-weight: 400 }
small, dt, footer, .intent, .meta, .gist, .time, .source { color: var(--soft) }
footer { margin-top: 2rem; font-size: 0.8125rem }

.icon { flex: none; width: 1.25rem; height: 1.25rem; fill: var(--tone) }
.icon path { fill: none; stroke: var(--card); stroke-width: 2.4; stroke-linecap: round; stroke-linejoin: round }
.badge, .remark {
  padding: 0.1rem 0.6rem; border-radius: 1rem; font-size: 0.75rem; font-weight: 600; vertical-align: middle;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 10%, var(--card));
}
.remark { --tone: var(--soft) }

header { margin-bottom: 1.25rem }
.brand { color: var(--soft); font-size: 0.75rem; font-weight: 700; letter-spacing: 0.14em; text-transform: uppercase }
.verdict { display: flex; flex-wrap: wrap; gap: 0 1rem; align-items: center; font-size: 1.125rem }
h1 {
  display: flex; gap: 0.6rem; align-items: center; color: var(--tone);
  font-size: clamp(1.75rem, 5vw, 2.5rem); letter-spacing: -0.02em; text-transform: capitalize;
}
h1 .icon { width: 0.9em; height: 0.9em }
.meta { display: flex; flex-wrap: wrap; gap: 0 1.25rem; font-size: 0.8125rem }
.caveat, .next {
  padding: 0.6rem 0.9rem; border-radius: 0.5rem; background: color-mix(in srgb, var(--tone) 9%, var(--card));
}
.caveat { --tone: var(--blocked); margin-top: 0.75rem; border: 1px solid var(--tone); font-weight: 600 }
.next strong { margin-right: 0.35rem; color: var(--tone) }

.spotlight, .goal, main > .facts { border: 1px solid var(--line); border-radius: 0.75rem; background: var(--card) }
.spotlight, main > .facts { padding: clamp(0.9rem, 2.5vw, 1.5rem) }
.spotlight {
  display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1rem 2rem;
  align-items: start; border-top: 4px solid var(--tone);
}
.spotlight h2 { font-size: 1.375rem; line-height: 1.3 }
.spotlight .cause { font-size: clamp(0.9375rem, 2.5vw, 1.0625rem) }
.spotlight .source { display: none }
.cause { margin-top: 0.75rem; font-weight: 600; white-space: pre-wrap }
.code code { margin-right: 0.4rem; color: var(--soft) }
.next, .spotlight .claims { margin-block: 0.75rem }
.evidence a { display: inline-block; margin-right: 0.6rem; padding-block: 0.3rem }

.screen {
  display: grid; place-items: center; width: 100%; aspect-ratio: 16 / 9; container-type: size; overflow: hidden;
  border: 1px solid var(--line); border-radius: 0.5rem; background: var(--well); color: var(--soft);
}
.screen a { position: relative; min-width: 1px; min-height: 1px; outline-offset: -3px }
.screen img { display: block; max-width: 100cqw; max-height: 100cqh }
.outline { position: absolute; inset: 0; width: 100%; height: 100% }
.outline rect { fill: #f0148c1a; stroke: #f0148c; stroke-width: 3; filter: drop-shadow(0 0 2px #fff) }

.comparison { display: flex; flex-wrap: wrap; gap: 0.25rem 0.75rem }
.comparison > div { flex: 1 1 16rem; max-width: 36rem }
.comparison small { flex-basis: 100% }
.spotlight:has(.comparison > div + div) { grid-template-columns: 1fr }

.claims li { display: flex; gap: 0.25rem 0.75rem; padding: 0.5rem 0; border-top: 1px solid var(--line) }
.claims .icon { margin-top: 0.1rem }
.claims dl, .facts { display: grid; grid-template-columns: auto 1fr; gap: 0 0.75rem; align-items: baseline }
.claims dl { flex: 1 }
.claims dt, .source, .time { font-size: 0.8125rem }
.facts { grid-template-columns: minmax(6.5rem, min(12rem, 25%)) 1fr; row-gap: 0.3rem; font-size: 0.875rem }
.lines li { padding: 0.4rem 0; border-top: 1px solid var(--line) }

.goal { margin-top: 0.5rem }
.goal > div { padding: 0 clamp(0.75rem, 2.5vw, 1.5rem) 1.25rem; scroll-margin-top: 4rem }
summary { display: flex; gap: 0.25rem 0.6rem; align-items: center; border-radius: 0.75rem; cursor: pointer }
summary::-webkit-details-marker { display: none }
summary::after {
  content: ''; flex: none; width: 0.45rem; height: 0.45rem; margin-inline: 0.3rem; rotate: -45deg;
  border: solid var(--soft); border-width: 0 2px 2px 0;
}
[open] > summary::after { rotate: 45deg }
.goal > summary { padding: 0.7rem clamp(0.75rem, 2.5vw, 1.5rem) }
.goal:not([open]) > summary:hover { background: var(--well) }
h3 { font-size: 1rem }
summary :is(.badge, .remark, .time) { flex: none }
.gist { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
[open] > summary .gist { visibility: hidden }
.attempt { margin-top: 1.25rem; padding: 0.6rem 0.9rem; border: 1px dashed var(--line); border-radius: 0.5rem }

.film { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(7rem, 28%), 1fr)); gap: 0.5rem }
.film label {
  position: relative; padding: 0.25rem; border: 2px solid transparent; border-radius: 0.5rem; cursor: pointer;
  color: var(--soft); font-size: 0.75rem; line-height: 1.3;
}
.film label:hover { background: var(--well) }
.film label:has(:checked) { border-color: var(--link); color: var(--ink) }
.film input { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; cursor: pointer }
.film label > img, .blank {
  display: block; width: 100%; aspect-ratio: 16 / 9; margin-bottom: 0.25rem; object-fit: cover; object-position: top;
  border: 1px solid var(--line); border-radius: 0.25rem; background: var(--well);
}
.film label > :last-child { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden }
figure { display: none; grid-area: 1 / 1 / 2 / -1; grid-template-columns: 1fr 1fr; gap: 0.5rem 0.75rem }
.film label:has(:checked) + figure { display: grid }
figure > div::before { content: attr(data-label); color: var(--soft); font-size: 0.75rem }
figcaption { grid-column: 1 / -1 }
figcaption span { display: block; color: var(--soft); font-size: 0.8125rem }

@media (max-width: 40rem) {
  figure { grid-template-columns: 1fr }
  h4 small, .time { display: none }
  .gist { visibility: hidden }
  .goal > summary, .claims li { flex-wrap: wrap }
  .source { flex-basis: 100%; padding-left: 2rem }
}
`;
