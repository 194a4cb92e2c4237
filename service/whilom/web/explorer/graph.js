// Draws facts as hyperedges: each is a node, joined to its participants and values by lines that name their roles.

import { arrange, fit } from "./layout.js";
import { words } from "./parts.js";
import { html, useEffect, useRef } from "./vendor/htm-preact.js";

const LONGEST_LABEL = 44;
const MOST_PARTICIPANTS = 12;

/** `lit` holds the ids of the facts and entities to stand out, and `onPick` gets {fact} or {entity}. */
export function Graph({ facts, entities, lit, theme, onPick, children }) {
  const [container, graph, pick] = [useRef(), useRef(), useRef()];
  pick.current = onPick;
  const elements = elementsOf(facts, entities);

  useEffect(() => {
    const cy = cytoscape({ container: container.current, minZoom: 0.15, maxZoom: 2.5, autounselectify: true });
    cy.on("tap", "node", ({ target }) => pick.current(target.data("picked")));
    cy.on("mouseover mouseout", "node", ({ type }) => container.current.classList.toggle("pointing", type === "mouseover"));
    cy.on("resize", () => fit(cy));
    graph.current = cy;
    return () => cy.destroy();
  }, []);
  useEffect(() => void graph.current.style(styleOf(getComputedStyle(container.current))), [theme]);
  useEffect(() => redraw(graph.current, elements), [JSON.stringify(elements)]);
  useEffect(() => light(graph.current, lit));

  const zoom = (factor) => () => {
    const cy = graph.current;
    cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  };
  return html`<div class="graph">
    <div class="canvas" ref=${container} role="img" aria-label="The facts that are listed beside it, as a graph" />
    ${children}
    <div class="legend" aria-hidden="true">
      ${["person", "organisation", "place", "thing", "fact"].map((kind) => html`<span class=${kind}>${kind}</span>`)}
    </div>
    <div class="zoom">
      <button aria-label="Zoom in" onClick=${zoom(1.3)}>+</button>
      <button aria-label="Zoom out" onClick=${zoom(1 / 1.3)}>−</button>
      <button onClick=${() => arrange(graph.current, [])}>Tidy</button>
    </div>
  </div>`;
}

const short = (text) => ([...text].length > LONGEST_LABEL ? `${[...text].slice(0, LONGEST_LABEL).join("")}…` : text);

// A fact that only gains an end is another version, and should keep its place.
const nodeOf = (fact) => `${fact.statementId}@${fact.valid.startTime}`;

function elementsOf(facts, entities) {
  const types = new Map(entities.map((entity) => [entity.id, entity.type]));
  const found = new Map();
  const add = (data) => found.set(data.id, { data });
  for (const fact of facts) {
    const id = nodeOf(fact);
    const picked = { fact: fact.id };
    const join = (target, role) => add({ id: `${id}/${role}/${target}`, source: id, target, label: words(role) });
    const leaf = (role, text) => {
      add({ id: `${id}=${role}`, kind: "value", label: short(text), picked });
      join(`${id}=${role}`, role);
    };
    add({ id, kind: "fact", label: short(words(fact.predicate)), picked });
    for (const { entityId, name = "", role, claim } of fact.participants.slice(0, MOST_PARTICIPANTS)) {
      const meant = claim && facts.find(({ evidence = [] }) => evidence.some((each) => each.claimId === claim));
      const label = short(claim ? `claim ${claim}` : name);
      if (!meant) add({ id: entityId, kind: "entity", type: types.get(entityId), label, picked: { entity: entityId } });
      join(meant ? nodeOf(meant) : entityId, role);
    }
    if (fact.participants.length > MOST_PARTICIPANTS) leaf("", `and ${fact.participants.length - MOST_PARTICIPANTS} more`);
    for (const { name, text = "" } of fact.values ?? []) leaf(name, text);
  }
  return [...found.values()];
}

/** What is already drawn stays where it is, so the eye sees only what changed. */
function redraw(cy, elements) {
  const wanted = new Set(elements.map(({ data }) => data.id));
  cy.elements().filter((each) => !wanted.has(each.id())).remove();
  const staying = cy.nodes().map((node) => ({ nodeId: node.id(), position: { ...node.position() } }));
  const added = cy.add(elements.filter(({ data }) => cy.getElementById(data.id).data(data).empty()));
  if (added.nonempty()) arrange(cy, staying.length >= added.nodes().length / 2 ? staying : []);
}

function light(cy, lit) {
  cy.batch(() => {
    const facts = cy.nodes().filter((node) => lit.has(node.data("picked").fact));
    const path = facts.closedNeighborhood();
    cy.elements().removeClass("lit dim");
    path.addClass("lit");
    if (path.nonempty()) cy.elements().difference(path).addClass("dim");
  });
}

function styleOf(css) {
  const colour = (name) => css.getPropertyValue(`--${name}`).trim();
  const text = { label: "data(label)", "font-family": css.fontFamily, color: colour("ink") };
  const backed = { "text-background-color": colour("surface"), "text-background-opacity": 1, "text-background-padding": 2 };
  const box = { shape: "round-rectangle", width: (node) => 16 + 7.2 * node.data("label").length, height: 25 };
  return Object.entries({
    node: { ...text, "font-size": 14, "text-valign": "center", "overlay-opacity": 0 },
    'node[kind="entity"]': {
      ...{ width: 26, height: 26, "background-color": colour("thing"), "font-size": 16, "font-weight": 600 },
      ...{ ...backed, "text-valign": "bottom", "text-margin-y": 5, "text-wrap": "wrap", "text-max-width": 150 },
    },
    ...Object.fromEntries(
      ["person", "organisation", "place"].map((type) => [`node[type="${type}"]`, { "background-color": colour(type) }]),
    ),
    'node[kind="fact"]': { ...box, "background-color": colour("raised"), "border-width": 1, "border-color": colour("faint") },
    'node[kind="value"]': { ...box, "background-color": colour("surface"), "font-style": "italic" },
    edge: {
      ...{ ...text, ...backed, color: colour("quiet"), "font-size": 12 },
      // Beside the fact, where no entity's name stands.
      ...{ label: "", "source-label": "data(label)", "source-text-rotation": "autorotate" },
      "source-text-offset": (edge) => 9 + 3 * edge.data("label").length,
      ...{ width: 1.2, "line-color": colour("faint"), "curve-style": "bezier", "overlay-opacity": 0 },
    },
    "edge.lit": { width: 3, "line-color": colour("lit"), color: colour("ink"), "z-index": 1 },
    'node[kind="fact"].lit': { "background-color": colour("lit-soft"), "border-color": colour("lit"), "border-width": 2 },
    'node[kind="entity"].lit': { "border-color": colour("lit"), "border-width": 3 },
    ".dim": { opacity: 0.75 },
  }).map(([selector, style]) => ({ selector, style }));
}
