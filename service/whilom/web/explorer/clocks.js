// The two sliders: when it was true, and when it was believed or told.

import { adjust } from "./route.js";
import { changesOf, dateOf, roundDates, tellingsOf } from "./time.js";
import { html, useEffect, useRef, useState } from "./vendor/htm-preact.js";

const ROUND_STOPS = 60;
const SETTLE_MILLISECONDS = 90;

/** `facts` are those of all time, and give the sliders their ranges. */
export function Clocks({ route, revision, facts }) {
  const [prefersTold, setPrefersTold] = useState(false);
  const isTold = route.said || (prefersTold && !route.known);

  function choose(event) {
    setPrefersTold(event.target.value === "said");
    adjust({ known: "", said: "" });
  }

  return html`<div class="clocks">
    <${Slider} name="valid" label="True at" unset=${route.said ? "as told" : "now"} value=${route.valid}
      ...${validStops(changesOf(facts), route.valid)}>
      <span>True at</span>
    <//>
    <${Slider} ...${isTold
      ? { name: "said", label: "As told by", value: route.said, ...toldStops(tellingsOf(facts), route.said) }
      : { name: "known", label: "As known at", value: route.known, ...revisions(revision, route.known) }}
      unset=${isTold ? "now" : `r${revision}`}>
      <select aria-label="Second clock" value=${isTold ? "said" : "known"} onChange=${choose}>
        <option value="known">As known at</option>
        <option value="said">As told by</option>
      </select>
    <//>
  </div>`;
}

/** The days of the changes are stops too, so a busy month gets more of the track than a quiet decade. */
function validStops(changes, value) {
  const round = changes.length ? roundDates(Math.min(...changes), Math.max(...changes), ROUND_STOPS) : [];
  return stopsOf(changes.map((at) => dateOf(at, Math.ceil)), round, value);
}

/** "As told by" runs to the end of its day, month or year, so its stops are all days. */
const toldStops = (tellings, value) => stopsOf(tellings.map((at) => dateOf(at, Math.floor)), [], value);

/** How many there are, the value at each, the one that is chosen, and those at which something changes. */
function stopsOf(marked, others, value) {
  const distinct = new Map([...marked, ...others].map((stop) => [stop.at, stop]));
  const stops = [...distinct.values(), { at: Date.now(), text: "" }].sort((one, other) => one.at - other.at);
  const placeOf = (at) => Math.max(0, stops.findLastIndex((stop) => stop.at <= at));
  return {
    last: stops.length - 1,
    valueAt: (place) => stops[place].text,
    place: value ? placeOf(Date.parse(value)) : stops.findIndex((stop) => !stop.text),
    marks: [...new Set(marked.map(({ at }) => placeOf(at)))],
  };
}

function revisions(latest, value = "") {
  const last = Math.max(0, latest - 1);
  const number = Number(value.match(/^r(\d+)$/i)?.[1] ?? latest);
  return { last, valueAt: (place) => (place < last ? `r${place + 1}` : ""), place: number - 1, marks: [] };
}

function Slider({ name, label, value = "", unset, last, valueAt, place, marks, children }) {
  const [held, setHeld] = useState(null);
  const [typed, setTyped] = useState(null);
  const timer = useRef();
  useEffect(() => setHeld((last) => (last?.value === value ? null : last)), [value, held]);
  useEffect(() => () => clearTimeout(timer.current), []);
  const shown = held ?? { place, value };

  function slide({ target }) {
    const chosen = { place: Number(target.value), value: valueAt(Number(target.value)) };
    setHeld(chosen);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => adjust({ [name]: chosen.value }), SETTLE_MILLISECONDS);
  }

  function enter({ target }) {
    setTyped(null);
    const text = target.value.trim().replace(/^(now|latest)$/i, "");
    const isRevision = name === "known" && /^\d+$/.test(text) && text <= last + 1;
    adjust({ [name]: isRevision ? `r${text}` : text });
  }

  return html`<div class="clock">
    ${children}
    <div class="track">
      <div class="marks">${marks.map((mark) => html`<i style=${{ left: `${(100 * mark) / (last || 1)}%` }} />`)}</div>
      <input type="range" aria-label=${label} aria-valuetext=${shown.value || unset} min="0" max=${last}
        value=${shown.place} disabled=${!last} onInput=${slide} />
    </div>
    <input aria-label=${`${label}, typed`} placeholder=${unset} value=${typed ?? shown.value}
      onInput=${({ target }) => setTyped(target.value)} onChange=${enter} />
  </div>`;
}
