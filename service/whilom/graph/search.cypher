// Facts as candidates for ranking. The view filters every one of them before its limit.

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

// name: degrees
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid})
RETURN collect({id: t.id, degree: COUNT { (t)<-[:ROLE|NAMED_BY]-() }}) AS rows
