// A space's revisions, the latest first.

import { useLoaded } from "../loading.js";
import { count, Empty, Loaded, Page, RevisionLink } from "../parts.js";
import { linkTo } from "../route.js";
import { clockText } from "../time.js";
import { html } from "../vendor/htm-preact.js";
import { Compare } from "./diff.js";

const PAGE_SIZE = 50;
const SHOWN_SOURCES = 3;

export function Log({ route: { space, until } }) {
  const log = useLoaded(async (ask) => {
    const latest = Number((await ask("ListRevisions", { space, pageSize: 1 })).revision ?? 0);
    const after = Math.max(0, Math.min(Number(until) || latest, latest) - PAGE_SIZE);
    const pageSize = Math.max(1, Math.min(Number(until) || PAGE_SIZE, PAGE_SIZE));
    const { revisions = [] } = await ask("ListRevisions", { space, after, pageSize });
    return { latest, after, revisions: revisions.reverse() };
  }, [space, until]);

  return html`<${Page} title="Log" lead="Every change is a revision, and any two can be compared.">
    <${Loaded} from=${log}>${({ latest, after, revisions }) => revisions.length
      ? html`<${Compare} from=${`r${latest - 1}`} to=${`r${latest}`} />
          <table>
            <thead><tr>
              ${["Revision", "Time, UTC", "Action", "Facts", "Sources", "Who and why"].map((name) => html`<th>${name}</th>`)}
            </tr></thead>
            <tbody>${revisions.map((revision) => html`<${Entry} ...${revision} />`)}</tbody>
          </table>
          <p class="actions">
            ${revisions[0].number < latest && html`<a href=${linkTo("log", { until: Number(revisions[0].number) + PAGE_SIZE })}>Later</a>`}
            ${after > 0 && html`<a href=${linkTo("log", { until: after })}>Earlier</a>`}
          </p>`
      : html`<${Empty} title="The log is empty">Nothing has been written to this space.<//>`}
    <//>
  <//>`;
}

function Entry({ number, time, action, factsAdded, factsRemoved, sourceIds = [], erased, actor, principal, reason }) {
  // The service's own memos have ids that mean nothing to a reader.
  const sources = sourceIds.filter((id) => !id.startsWith("whilom:"));
  return html`<tr>
    <td><${RevisionLink} number=${number} /></td>
    <td class="tight">${clockText(time)}</td>
    <td class="tight">${action}</td>
    <td class="tight">
      ${factsAdded && html`<span class="added">+${factsAdded}</span> `}
      ${factsRemoved && html`<span class="removed">−${factsRemoved}</span>`}
    </td>
    <td>
      ${sources.slice(0, SHOWN_SOURCES).map((id) => html`<code>${id}</code> `)}
      ${sources.length > SHOWN_SOURCES && "…"}${erased && `${count(erased, "item")} erased`}
    </td>
    <td><bdi>${[actor, principal && `(${principal})`].filter(Boolean).join(" ")}</bdi> ${reason && html`<q class="quiet" dir="auto">${reason}</q>`}</td>
  </tr>`;
}
