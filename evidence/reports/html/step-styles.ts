/**
 * A step's link and its panel are siblings, which is the order for a keyboard and for a phone. On a wider screen one grid
 * puts every link in the first column, and the panel beside them all. A step's anchor is fixed, so that picking a step
 * scrolls nothing, and a link to it opens at the top, where the cause is.
 */
export const STEP_STYLES = `
.steps { display: grid; grid-template-columns: 13rem 1fr; column-gap: 0.75rem; padding-top: 0.6rem; border-top: 1px solid var(--line) }
.step { display: contents }
.step > a {
  display: flex; grid-column: 1; gap: 0.45rem; padding: 0.25rem 0.4rem; border-left: 3px solid transparent; border-radius: 0.3rem;
  color: inherit; font-size: 0.8125rem; line-height: 1.25; text-decoration: none;
}
.step > a b { flex: none; min-width: 1.1rem; color: var(--soft); text-align: right }
.step > a > span:not(.icon) { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
.step > a small { display: block; font-size: 0.6875rem; white-space: normal }
.step > a:has(.icon) { position: relative }
.step > a .icon { position: absolute; top: 0.2rem; right: 0.3rem; width: 1rem; height: 1rem }
.step > .marked > span:not(.icon) { padding-right: 1.1rem }
.step > .marked small { margin-right: -1.1rem; font-weight: 400 }
.step > a:hover { background: var(--well) }
.step > .marked, .marked :is(b, small) { color: var(--tone); font-weight: 600 }
.step > i { position: fixed; top: 0 }
.panel {
  display: none; grid-area: 1 / 2 / span 1100; grid-template-columns: 1fr clamp(18rem, 33%, 34rem); gap: 0.4rem 0.75rem;
  position: sticky; z-index: 1; top: 0.5rem; align-self: start; align-items: start;
}
.step:has(:target) > .panel, .steps:not(:has(:target)) > .initial > .panel { display: grid }
.step:has(:target) > a, .steps:not(:has(:target)) > .initial > a {
  border-color: var(--link); background: color-mix(in srgb, var(--link) 10%, var(--card));
}
.title { display: flex; grid-column: 1 / -1; flex-wrap: wrap; gap: 0.25rem 0.5rem; align-items: center }
.title small { flex: 1 1 8rem }
.title > :is(a, span) { order: 2; min-width: 3.25rem; text-align: center }
.title a { padding: 0.15rem 0.6rem; border: 1px solid var(--line); border-radius: 0.3rem; font-size: 0.8125rem; text-decoration: none }
.title > a.previous { order: 1 }

.shots { display: grid; grid-template-columns: 1fr 1fr; gap: 0.5rem; align-items: start }
.shots > :first-child { grid-column: 1 / -1 }
figcaption { margin-top: 0.2rem; color: var(--soft); font-size: 0.75rem }
.image { display: block; position: relative; width: fit-content; min-width: 2rem; min-height: 2rem; overflow: hidden; border-radius: 0.3rem; box-shadow: 0 0 0 1px var(--line); cursor: zoom-in }
.image img { display: block; max-width: 100%; max-height: 85vh }
.image svg { position: absolute; inset: 0; width: 100%; height: 100% }
.image rect { rx: 3px; fill: #f0148c12; stroke: #f0148c; stroke-width: 2; filter: drop-shadow(0 0 2px #fff) }
.close { display: none }
.picture > :target { display: grid; position: fixed; inset: 0; z-index: 2; place-items: center; padding: 2.5rem 0.5rem 0.5rem; overflow: auto; background: #101412 }
.picture > :target .close { display: block; position: fixed; inset: 0; padding: 0.6rem 1rem; color: #fff; text-align: right; outline-offset: -3px; cursor: zoom-out }
.picture > :target .image { pointer-events: none }
.picture > :target .image img { max-height: calc(100vh - 3rem) }

.trace { display: grid; gap: 0.4rem; max-height: max(30rem, 100vh - 4rem); padding: 2px; overflow: auto; font-size: 0.8125rem }
.trace :is(pre, samp, .requests) { font: var(--mono); font-size: 0.75rem }
.note { --tone: var(--blocked); white-space: pre-wrap }
summary { padding-block: 0.2rem; font-weight: 600; cursor: pointer }
summary small { margin-left: 0.4rem }
details details summary { color: var(--soft); font-size: 0.75rem; font-weight: 400 }
.requests li { display: flex; gap: 0.5rem; align-items: baseline }
.requests b { flex: none; width: 3ch; font-weight: 400 }
.requests span { flex: 1 }
.requests i { color: var(--soft) }
.requests small { flex: none }
:is(.requests, .log) li { padding: 0.15rem 0.4rem; border-top: 1px solid var(--line) }
.timed li { display: flex; gap: 0.5rem; align-items: baseline }
.timed small { flex: none; min-width: 3.5rem }
.log samp { display: block; white-space: pre-wrap }
.bad { --tone: var(--failed) }
.warned { --tone: var(--blocked) }
.bad, .warned { color: var(--tone); background: color-mix(in srgb, var(--tone) 7%, var(--card)) }
.exchange + .exchange { margin-top: 0.5rem }
.exchange b { color: var(--failed) }
.exchange > div { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(15rem, 100%), 1fr)); gap: 0.25rem 0.5rem }
.trace .exchange > div { grid-template-columns: 1fr }
.story .exchange pre { max-height: 8rem; overflow: auto; font-size: 0.75rem }

@media (max-width: 68rem) {
  .panel { grid-template-columns: 1fr; position: static }
  .trace { max-height: none }
}
@media (max-width: 48rem) {
  .steps { display: block }
  .step > a { padding-block: 0.4rem }
  .title h3 { flex: 1 }
  .title small { order: 3; flex-basis: 100% }
  .panel { margin-block: 0.5rem 1rem }
  .picture > :target { justify-items: start }
  .picture > :target .image { pointer-events: auto }
  .picture > :target .image img { max-width: none }
}
`;
