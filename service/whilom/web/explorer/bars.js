// Facts as bars over valid time.

import { linkTo } from "./route.js";
import { endOf, periodText, startOf } from "./time.js";
import { html } from "./vendor/htm-preact.js";

const COLOURS = 6;
// In percent of the axis: what an instant takes up, and what a label needs to fit inside its bar.
const NARROWEST = 0.9;
const PER_LETTER = 0.85;
const WIDEST_LABEL = 48;

/** Gives each statement one colour, in the order in which they come. */
export function palette(facts) {
  const statements = [...new Set(facts.map((fact) => fact.statementId))];
  return (fact) => `hue-${statements.indexOf(fact.statementId) % COLOURS}`;
}

/** Rows of a heading and its bars, over one axis. A line marks the time `at`. */
export function Chart({ axis, rows, at, corner }) {
  return html`<div class="chart">
    <div class="row axis">
      <div class="heading">${corner}</div>
      <div class="lanes">${axis.ticks.map(({ at, text }) => html`<span style=${{ left: `${axis.place(at)}%` }}>${text}</span>`)}</div>
    </div>
    ${rows.map(
      ({ heading, bars }) => html`<div class="row">
        <div class="heading">${heading}</div>
        <div class="lanes">
          ${axis.ticks.map(({ at }) => html`<i class="rule" style=${{ left: `${axis.place(at)}%` }} />`)}
          ${lanesOf(bars, axis).map((lane) => html`<div class="lane">${lane.map((bar) => html`<${Bar} ...${bar} />`)}</div>`)}
          ${axis.place(at) > 0 && axis.place(at) < 100 && html`<i class="cursor" style=${{ left: `${axis.place(at)}%` }} />`}
        </div>
      </div>`,
    )}
  </div>`;
}

/** Each bar goes in the first lane that has room. An event's label stands beside it, and needs room too. */
function lanesOf(bars, axis) {
  const lanes = [];
  for (const bar of bars.toSorted((one, other) => startOf(one.fact) - startOf(other.fact))) {
    const left = axis.place(startOf(bar.fact));
    const right = axis.place(endOf(bar.fact));
    const letters = bar.label.length + periodText(bar.fact.valid).length + 2;
    const needed = Math.min(PER_LETTER * letters, WIDEST_LABEL, 100 - right);
    const beside = (bar.fact.kind === "KIND_EVENT" || !right) && right - left < needed ? needed : 0;
    const placed = { ...bar, left, width: Math.max(right - left, NARROWEST), beside, until: right + beside };
    const lane = lanes.find((each) => each.at(-1).until <= left);
    if (lane) lane.push(placed);
    else lanes.push([placed]);
  }
  return lanes;
}

function Bar({ fact, label, left, width, beside, look, link }) {
  const shape = [endOf(fact) === Infinity && "open", (fact.valid.startInferred || !left) && "earlier"].filter(Boolean).join(" ");
  const text = html`<bdi>${label}</bdi><small>${periodText(fact.valid)}</small>`;
  const title = `${fact.text} ${fact.valid.text}`;
  return html`<a class=${`bar ${look} ${shape}`} href=${linkTo("fact", { id: fact.id, ...link })}
      title=${title} aria-label=${title} style=${{ left: `${left}%`, width: `${width}%` }}>
      ${!beside && text}
    </a>
    ${beside > 0 && html`<span class=${`beside ${look}`} aria-hidden="true"
      style=${{ left: `${left + width}%`, width: `${beside - NARROWEST}%` }}>${text}</span>`}`;
}
