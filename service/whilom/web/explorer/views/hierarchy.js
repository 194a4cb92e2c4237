// Knowledge from the top down, loaded a level at a time.

import { usePages } from "../loading.js";
import { count, Empty, FactLine, Field, Loaded, More, Page, submitted } from "../parts.js";
import { go, LATEST, linkTo } from "../route.js";
import { html, useState } from "../vendor/htm-preact.js";

export function Hierarchy({ route: { space, node, predicate } }) {
  const top = usePages("Unfold", { space, node, predicate, pageSize: 50 }, "children");
  return html`<${Page} title="Hierarchy" lead="Domains, categories and traces of episodes; or what is part of what.">
    <form class="compare" onSubmit=${submitted((given) => go({ ...given, node: "" }))}>
      <label>Parts and wholes are joined by the predicate <${Field} name="predicate" value=${predicate} placeholder="part_of" /></label>
      <button>Unfold</button>
      ${node && html`<a href=${linkTo("hierarchy", { predicate })}>Back to the top</a>`}
    </form>
    <${Loaded} from=${top}>${(reply) => html`
      ${reply.node && html`<h2><${Title} node=${reply.node} /></h2><${Summary} node=${reply.node} predicate=${predicate} />`}
      ${top.items.length || reply.node
        ? html`<${Children} of=${top} space=${space} predicate=${predicate} />`
        : html`<${Empty} title="There is nothing to unfold">${reply.hint}<//>`}`}
    <//>
  <//>`;
}

function Children({ of, ...within }) {
  return html`<ul class="tree">${of.items.map((node) => html`<li key=${node.id}><${Branch} node=${node} isOnly=${of.items.length === 1} ...${within} /></li>`)}</ul>
    <${More} of=${of} />`;
}

function Branch({ node, isOnly, space, predicate }) {
  // Asserted parts may go round in a circle, so only groups open by themselves.
  const [isOpen, setOpen] = useState(isOnly && node.layer !== "LAYER_ENTITY");
  if (node.layer === "LAYER_EPISODE") return html`<div class="leaf"><${Title} node=${node} /><p dir="auto">${node.text}</p></div>`;
  return html`<details open=${isOpen} ontoggle=${({ target }) => setOpen(target.open)}>
    <summary><${Title} node=${node} /></summary>
    ${isOpen && html`<${Summary} node=${node} predicate=${predicate} /><${Level} node=${node.id} space=${space} predicate=${predicate} />`}
  </details>`;
}

function Level({ node, space, predicate }) {
  const level = usePages("Unfold", { space, node, predicate, pageSize: 50 }, "children");
  return html`<${Loaded} from=${level}>${() => html`<${Children} of=${level} space=${space} predicate=${predicate} />`}<//>`;
}

function Title({ node: { id, layer, title, size, time } }) {
  const kind = layer.replace("LAYER_", "").toLowerCase();
  const extent = size ? count(size, kind === "entity" ? "part" : "episode") : time?.slice(0, 10);
  return html`<span class="badge">${kind}</span> <bdi class="title">${title ?? id}</bdi> <small>${extent}</small>`;
}

function Summary({ node: { id, layer, text, notes = [] }, predicate }) {
  return html`<div class="summary">
    ${text && html`<p dir="auto">${text}</p>`}
    ${notes.map((fact) => html`<p><${FactLine} fact=${fact} /></p>`)}
    <p class="actions">
      <a href=${linkTo("hierarchy", { node: id, predicate })}>Link to this</a>
      ${layer === "LAYER_ENTITY" && html`<a href=${linkTo("entity", { about: id, ...LATEST })}>Its page</a>`}
    </p>
  </div>`;
}
