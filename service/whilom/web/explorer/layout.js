// Where the graph's nodes go.

const PADDING = 30;
const CLOSEST_FIT = 1.1;
const MOST_TRIES = 6;
const PATIENCE_MILLISECONDS = 200;
const OPTIONS = {
  name: "fcose",
  quality: "proof",
  animate: false,
  fit: false,
  nodeDimensionsIncludeLabels: true,
  idealEdgeLength: (edge) => 22 + 5.5 * edge.data("label").length,
  nodeRepulsion: 9000,
  tilingPaddingVertical: 30,
  tilingPaddingHorizontal: 30,
};

/** The layout is random, so the least tangled of a few is kept. `staying` holds the nodes that may not move. */
export function arrange(cy, staying) {
  const deadline = performance.now() + PATIENCE_MILLISECONDS;
  let best = { tangle: Infinity };
  for (let tried = 0; !tried || (tried < MOST_TRIES && best.tangle && performance.now() < deadline); tried++) {
    cy.layout({ ...OPTIONS, fixedNodeConstraint: staying.length ? staying : undefined }).run();
    const tangle = crossings(cy.edges().map((edge) => [edge.source().position(), edge.target().position()]));
    if (tangle < best.tangle) best = { tangle, positions: cy.nodes().map((node) => ({ ...node.position() })) };
  }
  cy.nodes().positions((_, index) => best.positions[index]);
  fit(cy);
}

export function fit(cy) {
  cy.fit(undefined, PADDING);
  if (cy.zoom() > CLOSEST_FIT) cy.zoom(CLOSEST_FIT).center();
}

function crossings(lines) {
  const side = ([from, to], point) => (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
  const parts = (line, [from, to]) => side(line, from) * side(line, to) < 0;
  return lines.reduce((sum, one) => sum + lines.filter((other) => parts(one, other) && parts(other, one)).length, 0);
}
