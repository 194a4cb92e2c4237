// An entity's facts over valid time, and one of its slots on both clocks.

import { Chart, palette } from "../bars.js";
import { Clocks } from "../clocks.js";
import { useCall, usePages } from "../loading.js";
import { Backlog, commonest, Empty, Loaded, More, Page, Problem, RevisionLink, words } from "../parts.js";
import { adjust, linkTo, recordBounds } from "../route.js";
import { axisFor, clockText, endOf, startOf } from "../time.js";
import { html } from "../vendor/htm-preact.js";

const PAGE_SIZE = 60;
const MOST_BELIEFS = 10;

export function Entity({ route }) {
  const { space, about } = route;
  const request = { space, about, pageSize: PAGE_SIZE };
  const latest = useCall("ListFacts", { ...request, bounds: { allTime: true } });
  const facts = usePages("ListFacts", { ...request, bounds: { allTime: true, ...recordBounds(route) } }, "facts");
  const ever = [...(latest.data?.facts ?? []), ...facts.items];
  const isNamed = ({ entityId, name = "" }) => entityId === about || name.toLowerCase() === about.toLowerCase();
  // A key, or the id of an entity that has been merged, is in none of the facts.
  const own = ever.flatMap((fact) => fact.participants).find(isNamed) ?? commonest(latest.data?.facts ?? [], { ties: false });
  const isOwn = (each) => isNamed(each) || each.entityId === own?.entityId;
  const label = (fact) => others(fact, isOwn) || fact.text;
  // The service reads the time, since it knows the space's zone.
  const moment = useCall("ListFacts", { ...request, pageSize: 1, bounds: { validAt: route.valid } });
  const at = Date.parse(moment.data?.period.startTime);
  const isAbsent = (fact) => startOf(fact) > at || (fact.kind === "KIND_STATE" && endOf(fact) <= at);
  const look = (fact) => (route.valid && isAbsent(fact) ? "absent" : "");
  const colour = palette(ever);
  const rows = [...Map.groupBy(facts.items, (fact) => fact.predicate)].map(([predicate, group]) => ({
    heading: html`<bdi>${words(predicate)}</bdi>`,
    bars: group.map((fact) => ({ fact, label: label(fact), look: `${colour(fact)} ${look(fact)}` })),
  }));

  const lead = html`<a href=${linkTo("explore", { around: own?.entityId ?? about })}>See it in the graph</a>`;
  return html`<${Page} title=${own?.name ?? about} lead=${lead}>
    <${Clocks} route=${route} revision=${Number(latest.data?.revision ?? 0)} facts=${ever} />
    <${Loaded} from=${facts}>${(reply) => html`
      ${moment.error && html`<${Problem} error=${moment.error} />`}
      <${Backlog} of=${reply.backlog} />
      <section aria-label="Facts over time">
        <h2>Facts over time</h2>
        <p class="quiet">A dotted edge began earlier, or may have. An arrow has not ended. An upright line marks “True at”, if it is in view.</p>
        ${rows.length
          ? html`<${Chart} axis=${axisFor(ever)} rows=${rows} at=${at} corner="True in →" /><${More} of=${facts} />`
          : html`<${Empty} title="No facts">${reply.hint ?? (ever.length ? "Nothing was known of it yet." : "No fact names it.")}<//>`}
      </section>
      ${ever.length > 0 && html`<${Slot} route=${route} facts=${ever} label=${label} at=${at} />`}`}
    <//>
  <//>`;
}

/** What a fact says beyond the entity whose page this is. */
function others(fact, isOwn) {
  const names = fact.participants.filter((each) => !isOwn(each)).map((each) => each.name);
  return [...names, ...(fact.values ?? []).map((each) => each.text)].join(", ").slice(0, 200);
}

function Slot({ route, facts, label, at }) {
  const predicates = [...new Set(facts.map((fact) => fact.predicate))];
  // A state that has ended has been believed in two ways at least.
  const changed = facts.findLast((fact) => fact.kind === "KIND_STATE" && fact.endedBy);
  const predicate = route.slot ?? changed?.predicate ?? predicates[0];
  const request = { space: route.space, about: route.about, predicate, pageSize: 2 * PAGE_SIZE };
  const history = usePages("GetHistory", { ...request, bounds: { knownAt: route.known } }, "versions");

  return html`<section aria-label="On both clocks">
    <h2>
      What we believed of
      <select aria-label="Slot" value=${predicate} onChange=${({ target }) => adjust({ slot: target.value })}>
        ${predicates.map((each) => html`<option value=${each}>${words(each)}</option>`)}
      </select>
    </h2>
    <p class="quiet">Each row is the whole timeline as it was believed from one revision on. Outlined bars are new in their row.</p>
    <${Loaded} from=${history}>${() => history.items.length
      ? html`<${Beliefs} versions=${history.items} isWhole=${!history.more} others=${facts} label=${label} at=${at} /><${More} of=${history} />`
      : html`<${Empty} title="Nothing was believed yet">Move “As known at” to a later revision.<//>`}
    <//>
  </section>`;
}

function Beliefs({ versions, isWhole, others, label, at }) {
  const times = new Map(versions.flatMap((each) => [
    [Number(each.fact.recordFrom), each.recordFromTime],
    ...(each.recordTo ? [[Number(each.recordTo), each.recordToTime]] : []),
  ]));
  // Versions come in the order in which they were first believed, so of a later revision only the losses are known yet.
  const reached = isWhole ? Infinity : Number(versions.at(-1).fact.recordFrom);
  const revisions = [...times.keys()].filter((each) => each <= reached).sort((one, other) => one - other);
  const facts = versions.map((each) => each.fact);
  const colour = palette([...others, ...facts]);
  const rows = revisions.slice(-MOST_BELIEFS).map((revision) => ({
    heading: html`<${RevisionLink} number=${revision} />
      <small>${clockText(times.get(revision))}</small>`,
    bars: versions
      .filter(({ fact, recordTo = Infinity }) => fact.recordFrom <= revision && revision < recordTo)
      .map(({ fact }) => ({
        fact,
        label: label(fact),
        look: `${colour(fact)} ${fact.recordFrom == revision ? "new" : ""}`,
        link: { said: "" },
      })),
  }));
  return html`<${Chart} axis=${axisFor(facts)} rows=${rows} at=${at} corner="Believed from ↓  True in →" />
    ${!isWhole && html`<p class="quiet">The last row may be incomplete, and later ones are not loaded yet.</p>`}
    ${revisions.length > MOST_BELIEFS && html`<p class="quiet">
      These are the last ${MOST_BELIEFS} of ${revisions.length} revisions. Move “As known at” back for the earlier ones.
    </p>`}`;
}
