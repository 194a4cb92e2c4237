// Pieces that several queries share. Each names the variable that it expects.

// name: visible_fact
// Whether fact f is in the view. An event at an instant has an empty period, hence the test of its start.
(f.record_from <= $revision < f.record_to
  AND f.valid_from <= $until
  AND (f.valid_to > $since OR f.valid_from >= $since OR ($past_events AND f.kind = 'event'))
  AND ($tags = [] OR EXISTS {
    MATCH (f)-[tagged:CITES]->(source:Claim)
    WHERE tagged.record_from <= $revision < tagged.record_to AND all(tag IN $tags WHERE tag IN source.tags)
  }))

// name: visible_passage
// Whether passage p is in the view: it was said in the period, or it supports a visible fact.
(p.record_from <= $revision < p.record_to
  AND all(tag IN $tags WHERE tag IN p.tags)
  AND ((p.said_at <= $until AND ($past_events OR p.said_at >= $since)) OR EXISTS {
    MATCH (p)<-[:QUOTES]-(:Claim)<-[cites:CITES]-(f:Fact)
    WHERE cites.record_from <= $revision < cites.record_to AND <<visible_fact>>
  }))

// name: entity
// Thing t, with its names at the revision, earliest said first.
t {.id, .key, names: COLLECT {
  MATCH (t)-[:NAMED]->(n:Name) WHERE n.record_from <= $revision < n.record_to
  RETURN [n.name, n.type] ORDER BY n.said_at, n.name, n.type
}}

// name: passage
// Passage p of episode e.
p {.id, .text, .offset, episode: e.body}

// name: delete_batch
// Deletes some of the nodes n.
WITH n LIMIT 2000 DETACH DELETE n RETURN count(*) AS deleted

// name: evidence
// Claim c, with the passage that it quotes.
c {.body, passage: head(COLLECT { MATCH (c)-[:QUOTES]->(quoted:Passage) RETURN quoted.id })}

// name: fact_candidate
// What ranking needs of fact f and its statement s.
f {.id, .predicate, .period, statement: s.id, terms: s.terms,
  similarity: vector.similarity.cosine(s.vector, $vector),
  entities: COLLECT { MATCH (f)-[:ROLE]->(member:Thing) RETURN [member.id, COUNT { (member)<-[:ROLE]-() }] }}

// name: passage_candidate
// What ranking needs of passage p.
p {.id, .thread, .speaker, said_at: p.said_at.epochSeconds,
  similarity: vector.similarity.cosine(p.vector, $vector),
  before: COLLECT { MATCH (p)<-[:NEXT]-(beside) RETURN beside.id },
  after: COLLECT { MATCH (p)-[:NEXT]->(beside) RETURN beside.id }}

// name: job_totals
// Sums over the jobs j, by state.
j.state AS state, count(*) AS jobs, sum(j.claims) AS claims, sum(j.dropped) AS dropped,
  sum(j.input_tokens) AS input_tokens, sum(j.output_tokens) AS output_tokens
