// The facts that one revision has and another lacks.

import { usePages } from "../loading.js";
import { Changes, Empty, Field, Loaded, More, Page, submitted } from "../parts.js";
import { linkTo } from "../route.js";
import { html } from "../vendor/htm-preact.js";

const asRevision = (typed) => (/^\d+$/.test(typed) ? `r${typed}` : typed);

export function Diff({ route: { space, from = "r0", to } }) {
  const request = { space, before: { knownAt: from }, after: { knownAt: to }, pageSize: 100 };
  const diff = usePages("DiffFacts", request, "differences");
  // The two versions of a statement then stand together, the old one first.
  const paired = [...Map.groupBy(diff.items, ({ fact }) => fact.statementId).values()].flatMap((group) =>
    group.toSorted((one, other) => Boolean(one.added) - Boolean(other.added)),
  );
  return html`<${Page} title=${`From ${from} to ${to ?? "the latest revision"}`}>
    <${Compare} from=${from} to=${to} />
    <${Loaded} from=${diff}>${() => paired.length
      ? html`<${Changes} changes=${paired} /><${More} of=${diff} />`
      : html`<${Empty} title="The facts are the same">A revision that stores episodes changes none. The one that reads them does.<//>`}
    <//>
  <//>`;
}

export function Compare({ from, to }) {
  const compare = submitted((sides) => (location.hash = linkTo("diff", { from: asRevision(sides.from), to: asRevision(sides.to) })));
  return html`<form class="compare" onSubmit=${compare}>
    <label>From <${Field} name="from" value=${from} required /></label>
    <label>to <${Field} name="to" value=${to} placeholder="the latest" /></label>
    <button>Compare</button>
  </form>`;
}
