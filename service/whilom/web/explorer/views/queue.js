// The jobs that read a space's episodes.

import { call } from "../api.js";
import { usePages } from "../loading.js";
import { count, Empty, Loaded, More, Page, Problem, words } from "../parts.js";
import { linkTo } from "../route.js";
import { clockText } from "../time.js";
import { html, useEffect, useState } from "../vendor/htm-preact.js";

const STATES = ["failed", "retrying", "waiting_on_quota", "over_budget", "awaiting_batch", "queued", "running", "no_facts", "done"];
const ALWAYS_SHOWN = ["failed", "queued", "running", "no_facts", "done"];
const RETRIABLE = ["failed", "retrying", "waiting_on_quota"];
const MOVING = ["queued", "running", "retrying"];
const PAGE_SIZE = 50;
const REFRESH_MILLISECONDS = 1500;

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

export function Queue({ route: { space, state } }) {
  const states = STATES.includes(state) ? [`JOB_STATE_${state.toUpperCase()}`] : [];
  const jobs = usePages("GetIngestion", { space, states, pageSize: PAGE_SIZE }, "jobs");
  const [retried, setRetried] = useState({});
  const totals = jobs.data?.ingestion ?? {};
  const total = (names) => names.reduce((sum, name) => sum + (totals[camel(name)] ?? 0), 0);

  // Refreshing would take away the later pages that someone is reading.
  const follows = total(MOVING) > 0 && !jobs.isPaging;
  useEffect(() => {
    const timer = follows && setTimeout(jobs.reload, REFRESH_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [jobs.key, follows]);

  const retry = (request) =>
    call("RetryIngestion", { space, ...request })
      .then(({ queued = 0 }) => setRetried({ queued }), (error) => setRetried({ error }))
      .then(jobs.reload);

  const tile = (name, label, number) => html`<li class=${name === "failed" && number ? "alarm" : ""}>
    <a href=${linkTo("queue", { state: name })} aria-current=${name === state ? "true" : null}>
      <b>${number.toLocaleString("en")}</b><small>${label}</small>
    </a>
  </li>`;

  return html`<${Page} title="Queue" lead="An episode is stored and searchable at once. A job then reads its facts.">
    <${Loaded} from=${jobs}>${() => html`
      <ul class="tiles counts">
        ${tile(undefined, "all jobs", total(STATES))}
        ${STATES.filter((name) => total([name]) || ALWAYS_SHOWN.includes(name)).map((name) => tile(name, words(name), total([name])))}
      </ul>
      <p class="actions">
        ${total(RETRIABLE) > 0 && html`<button class="primary" onClick=${() => retry({})}>Retry ${count(total(RETRIABLE), "job")}</button>`}
        <button onClick=${jobs.reload}>Refresh</button>
        <span class="quiet">
          ${count(totals.claims, "claim")} stored, ${totals.dropped ?? 0} dropped;
          ${" "}${count(totals.inputTokens, "token")} in, ${Number(totals.outputTokens ?? 0).toLocaleString("en")} out
        </span>
        <span role="status">${retried.queued >= 0 && `Queued ${count(retried.queued, "job")} again.`}</span>
      </p>
      ${retried.error && html`<${Problem} error=${retried.error} />`}
      ${jobs.items.length
        ? html`<table>
            <thead><tr>${["State", "Episodes", "Claims", "Attempts", "Reason"].map((name) => html`<th>${name}</th>`)}<td /></tr></thead>
            <tbody>${jobs.items.map((job) => html`<${Job} key=${job.id} job=${job} retry=${retry} />`)}</tbody>
          </table><${More} of=${jobs} />`
        : html`<${Empty} title="No jobs">${state ? "None is in this state." : "No episode has been sent to be read."}<//>`}`}
    <//>
  <//>`;
}

function Job({ job: { state, episodeIds = [], claims = 0, attempts = 0, reason, retryTime }, retry }) {
  const name = state.replace("JOB_STATE_", "").toLowerCase();
  const includeNoFacts = name === "no_facts";
  return html`<tr>
    <td><span class=${`badge ${name}`}>${words(name)}</span></td>
    <td><code>${episodeIds[0]}</code> ${episodeIds.length > 1 && html`<small>and ${episodeIds.length - 1} more</small>`}</td>
    <td>${claims}</td>
    <td>${attempts}</td>
    <td><bdi>${reason}</bdi> ${retryTime && html`<small>next at ${clockText(retryTime)} UTC</small>`}</td>
    <td class="tight">
      ${(RETRIABLE.includes(name) || includeNoFacts) && episodeIds.length > 0 && html`
        <button onClick=${() => retry({ episodeIds, includeNoFacts })}>${includeNoFacts ? "Read again" : "Retry"}</button>`}
    </td>
  </tr>`;
}
