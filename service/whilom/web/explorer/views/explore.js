// A question, the subgraph that answers it, and what the user has opened around that.

import { Clocks } from "../clocks.js";
import { Graph } from "../graph.js";
import { useLoaded } from "../loading.js";
import { Backlog, Byline, commonest, count, Empty, EntityLink, Field, Loaded, Problem, submitted, words } from "../parts.js";
import { adjust, bounds, go, linkTo } from "../route.js";
import { periodText } from "../time.js";
import { html, useEffect, useRef } from "../vendor/htm-preact.js";

// A hub's facts would bury the picture. Its own page lists them all.
const AROUND = 16;
const PER_EXPANSION = 12;
const SAMPLED = 100;
const LIKELY = 0.25;

export function Explore({ route, theme }) {
  const { space, q: question, around, depth = "2" } = route;
  const opened = route.open?.split(",") ?? [];
  const subject = { space, question, around, depth };
  const whole = useLoaded((ask) => survey(ask, subject), [subject]);
  const centre = whole.data?.centre;
  const isReady = Boolean(question || !whole.busy);
  const found = useLoaded(
    async (ask) => isReady && subgraph(ask, { ...subject, centre }, opened, bounds(route)),
    [subject, question || centre, isReady, opened, bounds(route)],
  );

  const { facts = [], entities = [], paths = [] } = found.data || {};
  const picked = facts.find((fact) => fact.id === route.pick) ?? bestAnswer(facts, paths);
  const lit = new Set(paths.find((path) => path.factIds.at(-1) === picked?.id)?.factIds ?? (picked ? [picked.id] : []));
  const toggle = (id) => go({ open: (opened.includes(id) ? opened.filter((each) => each !== id) : [...opened, id]).join() });
  const pick = ({ fact, entity }) => (fact ? adjust({ pick: fact }) : toggle(entity));

  return html`<div class="explore">
    <h1 class="unseen">Explore</h1>
    <form class="bar-form" role="search" onSubmit=${submitted((asked) => go({ ...asked, around: "", open: "", pick: "" }))}>
      <${Field} name="q" value=${question} aria-label="Question" placeholder="Ask a question, or name someone" />
      <select name="depth" aria-label="The most facts in a path" value=${depth}
        onChange=${({ target }) => target.form.requestSubmit()}>
        ${[1, 2, 3, 4, 5, 6].map((hops) => html`<option value=${hops}>${count(hops, "hop")}</option>`)}
      </select>
      <button class="primary">Ask</button>
    </form>
    <${Clocks} route=${route} revision=${Number(whole.data?.revision ?? 0)} facts=${whole.data?.facts ?? []} />
    <${Graph} key=${JSON.stringify(subject)} facts=${facts} entities=${entities} lit=${lit} theme=${theme} onPick=${pick}>
      ${found.data && !whole.error && !facts.length && html`
        <${Nothing} reply=${found.data} isBlank=${!question && !around && !centre} />`}
    <//>
    <aside aria-label="Results">
      ${whole.error ? html`<${Problem} error=${whole.error} />` : html`<${Loaded} from=${found}>${(reply) => html`
        <${Backlog} of=${whole.data?.backlog} />
        <${Understood} ...${reply.understood} />
        ${facts[0]?.score < LIKELY && html`<p class="note">No fact is likely to answer it. These come nearest.</p>`}
        ${facts.length > 0 && html`
          <${Facts} reply=${reply} picked=${picked} follows=${route.pick}
            title=${question ? "Facts, best first" : html`Around <bdi>${whole.data?.name}</bdi>`} />
          <${Entities} reply=${reply} opened=${opened} onToggle=${toggle} />`}
        <${Passages} passages=${reply.passages ?? []} />`}
      <//>`}
    </aside>
  </div>`;
}

/** A chain's facts come in order and share its score, so the answer is the last of them. */
function bestAnswer(facts, paths) {
  if (!(facts[0]?.score >= LIKELY)) return undefined;
  return facts[paths.findLastIndex((path, index) => path.factIds.length === index + 1 && facts[index].score === facts[0].score)];
}

/** The subject over all time and at the latest revision. With none given, it is the entity that a sample names most. */
async function survey(ask, { space, question, around, depth }) {
  const always = { allTime: true };
  if (question) return ask("Recall", { space, question, depth, limit: 30, bounds: always });
  const sample = await ask("ListFacts", { space, about: around, pageSize: SAMPLED, bounds: always });
  const { facts = [] } = sample;
  const named = facts.flatMap((fact) => fact.participants).find(({ entityId, name }) => [entityId, name].includes(around));
  const centre = (around && named) || commonest(facts, { ties: true });
  return { ...sample, centre: centre?.entityId, name: centre?.name };
}

async function subgraph(ask, { space, question, centre, depth }, opened, bounds) {
  async function near(entity, options) {
    // An entity that is not known yet, or any more, has no facts; but to ask for its neighbourhood is an error.
    const { facts, hint } = await ask("ListFacts", { space, about: entity, bounds, pageSize: 1 });
    return facts ? ask("GetNeighbourhood", { space, entity, bounds, ...options }) : { hint };
  }

  const [main, ...expansions] = await Promise.all([
    question ? ask("Recall", { space, question, depth, bounds }) : centre ? near(centre, { depth, limit: AROUND }) : {},
    ...opened.map((entity) => near(entity, { limit: PER_EXPANSION })),
  ]);
  const merged = (field) => {
    const all = [main, ...expansions].flatMap((reply) => reply[field] ?? []);
    return [...Map.groupBy(all, (each) => each.id).values()].map(([first]) => first);
  };
  const crowded = opened.filter((_, index) => expansions[index].truncated);
  const facts = merged("facts");
  const drawn = new Set(facts.flatMap((fact) => fact.participants.map((each) => each.entityId)));
  return { ...main, facts, entities: merged("entities").filter(({ id }) => drawn.has(id)), crowded };
}

function Facts({ reply: { facts, paths = [], truncated }, picked, follows, title }) {
  const list = useRef();
  useEffect(() => {
    if (follows) list.current.querySelector(".picked")?.scrollIntoView({ block: "nearest" });
  }, [follows]);
  const before = (index) => (paths[index]?.factIds ?? []).slice(0, -1).map((id) => facts.find((each) => each.id === id));
  return html`<h2>${title}</h2>
    ${truncated && html`<p class="note">These are the nearest ${AROUND} facts. Ask, or open an entity, to see others.</p>`}
    <ol class="answers" ref=${list}>
      ${facts.map((fact, index) => html`<li key=${fact.id} class=${fact === picked ? "picked" : fact.score < LIKELY ? "unlikely" : ""}>
        <button aria-pressed=${String(fact === picked)} onClick=${() => adjust({ pick: fact.id })}>
          <bdi>${fact.text}</bdi>
          <span class="period">${periodText(fact.valid)}${fact.upcoming && " (still to come)"}</span>
          ${fact.score && html`<span class="score" title="The chance that it is evidence">${fact.score.toFixed(2)}</span>`}
        </button>
        ${fact === picked && html`<div class="details">
          ${before(index).map((step) => html`<p class="step">by way of <bdi>${step.text}</bdi></p>`)}
          ${fact.evidence?.[0] && html`<blockquote dir="auto">${fact.evidence[0].quote}</blockquote>`}
          <a href=${linkTo("fact", { id: fact.id })}>Why?</a>
        </div>`}
      </li>`)}
    </ol>`;
}

function Entities({ reply: { entities, crowded }, opened, onToggle }) {
  return html`<h2>Entities</h2>
    <ul class="entities">
      ${entities.slice(0, SAMPLED).map(({ id, name, type = "" }) => html`<li key=${id}>
        <${EntityLink} id=${id} name=${name} />
        <small>${words(type)}${crowded.includes(id) && ` · its page has more than these ${PER_EXPANSION} facts`}</small>
        <button aria-label=${`Expand ${name}`} aria-pressed=${String(opened.includes(id))} onClick=${() => onToggle(id)}>
          ${opened.includes(id) ? "Fold" : "Expand"}
        </button>
      </li>`)}
    </ul>`;
}

function Passages({ passages }) {
  return passages.length > 0 && html`<h2>Passages</h2>
    ${passages.map(({ text, speaker, title, time, episodeId, outdated }) => html`<article class="passage">
      <${Byline} speaker=${speaker ?? title} time=${time} source=${episodeId}>
        ${outdated && html`<span class="badge">outdated</span>`}
      <//>
      <p dir="auto">${text}</p>
    </article>`)}`;
}

function Understood({ phrase, startTime, endTime }) {
  const sides = [startTime && `from ${startTime.slice(0, 10)}`, endTime && `to ${endTime.slice(0, 10)}`].filter(Boolean);
  return sides.length > 0 && html`<p class="note">For “<bdi>${phrase}</bdi>”, results ${sides.join(" ")} come first.</p>`;
}

function Nothing({ reply, isBlank }) {
  return isBlank
    ? html`<${Empty} title="This space has no facts yet">Send it something to read: <code>whilom ingest FILE --space NAME</code><//>`
    : html`<${Empty} title="No fact was found">${reply.hint ?? "Try another time, or other words."}<//>`;
}
