// Why a fact is believed: its claims, each with the quote marked in its source.

import { usePages } from "../loading.js";
import { Byline, count, EntityLink, Loaded, More, Page, RevisionLink, words } from "../parts.js";
import { recordBounds } from "../route.js";
import { clockText } from "../time.js";
import { html } from "../vendor/htm-preact.js";

const ENDINGS = {
  END_RULE_STATED: "Its end was stated",
  END_RULE_ENDED: "It was said to have ended",
  END_RULE_SUPERSEDED: "A rival took its place",
  END_RULE_OUTRANKED: "A source of higher rank took its place",
  END_RULE_CORRECTED: "It was corrected",
};

export function Fact({ route }) {
  const request = { space: route.space, factId: route.id, pageSize: 20, bounds: recordBounds(route) };
  const why = usePages("ExplainFact", request, "claims");
  const fact = why.data?.version.fact;
  return html`<${Page} title=${fact?.text ?? "Why?"}>
    <${Loaded} from=${why}>${({ version, endedBy, endRule, removedBy }) => html`
      <dl class="sheet">
        <dt>true</dt>
        <dd>${fact.valid.text}${fact.planned && html` <span class="badge">a plan</span>`}</dd>
        <dt>believed</dt>
        <dd><${Believed} version=${version} removedBy=${removedBy} saidBy=${route.said} /></dd>
        <dt>predicate</dt>
        <dd><bdi>${words(fact.predicate)}</bdi></dd>
        ${fact.participants.map(({ role, entityId, name }) => html`
          <dt>${words(role)}</dt><dd><${EntityLink} id=${entityId} name=${name} /></dd>`)}
        ${(fact.values ?? []).map(({ name, text }) => html`<dt>${words(name)}</dt><dd><bdi>${text}</bdi></dd>`)}
      </dl>
      <h2>On the word of ${count(fact.evidenceCount, "claim")}</h2>
      ${why.items.map((claim) => html`<${Source} ...${claim} />`)}
      <${More} of=${why} />
      ${endedBy && html`<h2>${ENDINGS[endRule] ?? "It ended"}</h2><${Source} ...${endedBy} />`}`}
    <//>
  <//>`;
}

function Believed({ version: { fact, recordFromTime }, removedBy, saidBy }) {
  if (saidBy) return `on what had been told by ${saidBy}`;
  const revision = (number, time) =>
    html`<${RevisionLink} number=${number} /> (${clockText(time)} UTC)`;
  return html`since ${revision(fact.recordFrom, recordFromTime)}
    ${removedBy && html`, until ${revision(removedBy.number, removedBy.time)} <span class="badge">no longer</span>`}`;
}

/** A stored claim. */
export function Source({ evidence, passage, extractor, recordFrom, actor, children }) {
  const { quote = "" } = evidence;
  const text = passage?.text ?? quote;
  const start = passage && quote ? text.indexOf(quote) : -1;
  const place = [passage?.title, passage?.section, passage?.thread].filter(Boolean).join(" · ");
  return html`<article class="card source">
    <${Byline} speaker=${evidence.speaker} time=${evidence.undated ? "undated" : evidence.saidAt} source=${evidence.sourceId}>
      ${place && html`<bdi>${place}</bdi>`}
    <//>
    <blockquote dir="auto">
      ${start < 0 ? text : html`${text.slice(0, start)}<mark>${quote}</mark>${text.slice(start + quote.length)}`}
    </blockquote>
    <p class="quiet">${extractor ? `Read by ${extractor}` : `Asserted${actor ? ` by ${actor}` : ""}`}, in r${recordFrom}</p>
    ${children}
  </article>`;
}
