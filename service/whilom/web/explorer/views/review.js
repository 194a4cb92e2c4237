// What waits for a person's decision: claims that disagree, and entities that may be one.

import { call } from "../api.js";
import { usePages } from "../loading.js";
import { Empty, EntityLink, Field, Loaded, More, Page, Problem, RevisionLink, submitted, words } from "../parts.js";
import { ACTOR, Preview } from "../preview.js";
import { go, LATEST } from "../route.js";
import { html, useEffect, useRef, useState } from "../vendor/htm-preact.js";
import { Source } from "./fact.js";

export function Conflicts({ route: { space, of: about } }) {
  const item = ({ id, predicate, period, winner, loser, byRank }, decide) => {
    const isLater = winner.evidence.saidAt !== loser.evidence.saidAt;
    const side = (stored, badge) => html`<${Source} ...${stored}>
      <p>${stored.evidence.quote !== stored.claim.text ? `${stored.claim.text} ` : ""}<b>${claimed(stored.claim)}</b></p>
      <p class="actions">
        <button onClick=${() => decide(html`Keep “<bdi>${stored.claim.text}</bdi>”`, "SettleConflict", { conflictId: id, keep: stored.claim.id })}>
          Keep this
        </button>
        ${badge && html`<span class="badge">${badge}</span>`}
      </p>
    <//>`;
    return html`<h2><bdi>${words(predicate)}</bdi> <span class="period">${period.text}</span></h2>
      <div class="sides">${side(winner, `believed${byRank ? ": of higher rank" : isLater ? ": said later" : ""}`)}${side(loser)}</div>`;
  };
  return html`<${Page} title="Conflicts" lead="Two claims that cannot both be true. One is believed until you decide.">
    <form class="bar-form" role="search" onSubmit=${submitted(go)}>
      <${Field} name="of" value=${about} aria-label="Entity" placeholder="Only one entity's, which is quicker in a large space" />
      <button>Show</button>
    </form>
    <${Decisions} space=${space} filter=${{ about }} rpc="ListConflicts" field="conflicts" item=${item}>
      <${Empty} title="No claims disagree">A later value that simply follows an earlier one is no conflict.<//>
    <//>
  <//>`;
}

function claimed({ validFrom, validTo, ends, ongoing }) {
  if (ends) return `Ends ${ends}`;
  return [validFrom && `From ${validFrom}`, validTo && `until ${validTo}`, ongoing && "and ongoing"].filter(Boolean).join(" ");
}

export function Duplicates({ route: { space } }) {
  const named = ({ id, name, type, key }) =>
    html`<${EntityLink} id=${id} name=${name} at=${LATEST} /> <small>${[type, key].filter(Boolean).join(", ")}</small>`;
  const merging = (entity, into) => html`Merge <bdi>${entity.name}</bdi> into <bdi>${into.name}</bdi>`;
  const item = ({ entity, into, reasons = [] }, decide) => html`<div class="card pair">
    <div>
      <h2>${named(entity)} <span class="quiet">may be</span> ${named(into)}</h2>
      <p class="quiet">${reasons.join("; ")}</p>
    </div>
    <button onClick=${() => decide(merging(entity, into), "MergeEntities", { entity: entity.id, into: into.id })}>
      Merge…
    </button>
  </div>`;
  return html`<${Page} title="Likely duplicates" lead="Whilom never joins entities by likeness. It leaves that to you.">
    <${Decisions} space=${space} rpc="ListDuplicates" field="duplicates" item=${item}>
      <${Empty} title="No two entities look alike">There is nothing to merge.<//>
    <//>
  <//>`;
}

/** A list whose items each offer changes. One is previewed, made, and can then be undone. */
function Decisions({ space, filter, rpc, field, item, children }) {
  const list = usePages(rpc, { space, ...filter, pageSize: 25 }, field);
  const [proposed, setProposed] = useState(null);
  const [outcome, setOutcome] = useState({});
  const status = useRef();
  const decide = (title, rpc, request) => setProposed({ title, rpc, request: { space, ...request } });

  function finish(result) {
    setProposed(null);
    setOutcome(result);
    list.reload();
  }

  function undo() {
    setOutcome({ ...outcome, id: null });
    call("Retract", { space, sources: { ids: [outcome.id] }, change: { actor: ACTOR, reason: "undone" } }).then(
      ({ revision }) => finish({ revision, verb: "Undone" }),
      (error) => finish({ ...outcome, error }),
    );
  }

  // What had the focus has left the list.
  useEffect(() => void (outcome.revision && status.current.focus()), [outcome.revision]);

  const { id, revision, verb = "Done", error } = outcome;
  return html`<div role="status" tabindex="-1" ref=${status}>
      ${revision && html`<p class="note actions">
        <span>${verb}, in <${RevisionLink} number=${revision} />.</span>
        ${id && html`<button onClick=${undo}>Undo</button>`}
      </p>`}
    </div>
    ${error && html`<${Problem} error=${error} />`}
    <${Loaded} from=${list}>${() => list.items.length
      ? html`${list.items.map((each) => html`<section>${item(each, decide)}</section>`)}<${More} of=${list} />`
      : children}
    <//>
    ${proposed && html`<${Preview} ...${proposed} onDone=${finish} onClose=${() => setProposed(null)} />`}`;
}
