// Candidates for ranking. The view filters every one of them before its limit.

// name: facts_by_terms
// The procedure's own limit option would cut before the filter.
UNWIND $rows AS query
CALL (query) {
  CALL db.index.fulltext.queryNodes('whilom_statement_terms', query) YIELD node AS s, score
  MATCH (s)<-[:OF]-(f:Fact) WHERE <<wanted_fact>>
  RETURN s, f LIMIT $limit
}
WITH DISTINCT s, f
WITH <<fact_candidate>> AS row
RETURN collect(row) AS rows

// name: facts_by_vector
// The index knows only each statement's envelope. `searched` tells the caller how many it offered.
CALL () {
  MATCH (s:Statement)
  SEARCH s IN (
    VECTOR INDEX whilom_statement_vector FOR $vector
    WHERE s.space = $space AND s.record_from <= $revision AND s.valid_from <= $until AND s.valid_to >= $earliest
    LIMIT $breadth
  )
  RETURN collect(s) AS nearest
}
RETURN size(nearest) AS searched, COLLECT {
  UNWIND nearest AS s
  MATCH (s)<-[:OF]-(f:Fact) WHERE <<wanted_fact>>
  WITH s, f LIMIT $limit
  RETURN <<fact_candidate>>
} AS candidates

// name: facts_by_scan
MATCH (f:Fact) WHERE f.space = $space AND f.order IS NOT NULL AND <<wanted_fact>>
MATCH (f)-[:OF]->(s:Statement)
WITH s, f ORDER BY vector.similarity.cosine(s.vector, $vector) DESC LIMIT $limit
WITH <<fact_candidate>> AS row
RETURN collect(row) AS rows

// name: facts_of_things
UNWIND $rows AS uid
MATCH (:Thing {uid: uid})<-[link:ROLE|NAMED_BY]-(f:Fact) WHERE <<visible_link>> AND <<wanted_fact>>
WITH DISTINCT f
MATCH (f)-[:OF]->(s:Statement)
WITH <<fact_candidate>> AS row
RETURN collect(row) AS rows

// name: statement_similarities
UNWIND $rows AS uid
MATCH (s:Statement {uid: uid})
RETURN collect({id: s.id, similarity: vector.similarity.cosine(s.vector, $vector)}) AS rows

// name: passages_by_terms
CALL db.index.fulltext.queryNodes('whilom_passage_terms', $query) YIELD node AS p, score
WHERE <<wanted_passage>>
WITH p, score LIMIT $limit
WITH {candidate: <<passage_candidate>>, score: score} AS row
RETURN collect(row) AS rows

// name: passages_by_vector
MATCH (p:Passage)
SEARCH p IN (
  VECTOR INDEX whilom_passage_vector FOR $vector
  WHERE p.space = $space AND p.record_from <= $revision AND p.record_to > $revision
    AND p.said_at >= $earliest AND p.said_at <= $latest
  LIMIT $limit
)
FILTER p.told_at <= $said_by
WITH <<passage_candidate>> AS row
RETURN collect(row) AS rows

// name: passages_by_scan
MATCH (p:Passage) WHERE p.uid STARTS WITH $space + ':' AND p.vector IS NOT NULL AND <<wanted_passage>>
WITH p ORDER BY vector.similarity.cosine(p.vector, $vector) DESC LIMIT $limit
WITH <<passage_candidate>> AS row
RETURN collect(row) AS rows

// name: passages_by_id
UNWIND $rows AS uid
MATCH (p:Passage {uid: uid}) WHERE <<wanted_passage>>
WITH <<passage_candidate>> AS row
RETURN collect(row) AS rows

// name: load_passages
// Outdated: it gave states, each of which was over by then or has since been corrected away.
UNWIND $rows AS uid
MATCH (e:Episode)-[:HAS]->(p:Passage {uid: uid})
WITH <<passage>> AS passage,
  EXISTS { MATCH (p)<-[:QUOTES]-(:Claim)<-[link:CITES]-(:Fact) WHERE link.record_from <= $revision }
  AND NOT EXISTS {
    MATCH (p)<-[:QUOTES]-(:Claim)<-[link:CITES]-(f:Fact)
    WHERE link.record_from <= $revision < link.record_to AND f.record_from <= $revision < f.record_to
      AND (f.kind = 'event' OR f.valid_to > $since)
  } AS outdated,
  COLLECT {
    MATCH (p)<-[:QUOTES]-(:Claim)<-[:CITES]-(f:Fact)-[link:ENDED_BY]->(:Claim)-[:QUOTES]->(successor:Passage)
    WHERE link.record_from <= $revision < link.record_to AND f.record_from <= $revision < f.record_to
    RETURN DISTINCT successor.id
  } AS successors
RETURN collect({passage: passage, outdated: outdated, successors: successors}) AS rows
