// Facts as candidates for ranking. The view filters every one of them before its limit.

// name: facts_matching
// The vector index knows only each statement's envelope, so the counts tell the caller how many it offered in vain.
CALL () {
  MATCH (s:Statement)
  SEARCH s IN (
    VECTOR INDEX whilom_statement_vector FOR $vector
    WHERE s.space = $space AND s.record_from <= $revision AND s.valid_from <= datetime($until) AND s.valid_to >= datetime($earliest)
    LIMIT $breadth
  )
  RETURN collect(s) AS nearest
}
LET alike = COLLECT { UNWIND nearest AS s MATCH (s)<-[:OF]-(f:Fact) WHERE <<wanted_fact>> RETURN f LIMIT $limit }
RETURN size(nearest) AS offered, size(alike) AS visible, COLLECT {
  UNWIND alike + <<facts_by_terms>> AS f
  WITH DISTINCT f MATCH (f)-[:OF]->(s:Statement)
  RETURN <<fact_candidate>>
} AS candidates

// name: facts_by_scan
MATCH (f:Fact) WHERE f.space = $space AND f.order IS NOT NULL AND <<wanted_fact>>
MATCH (f)-[:OF]->(s:Statement)
WITH s, f ORDER BY vector.similarity.cosine(s.vector, $vector) DESC LIMIT $limit
WITH <<fact_candidate>> AS row
RETURN collect(row) AS rows

// name: facts_of
UNWIND <<facts_by_terms>> + COLLECT {
  UNWIND $things AS uid
  MATCH (t:Thing {uid: uid})<-[link:ROLE|NAMED_BY]-(f)
  WHERE <<visible_link>> AND <<wanted_fact>>
  RETURN f
} AS f
WITH DISTINCT f MATCH (f)-[:OF]->(s:Statement)
WITH <<fact_candidate>> AS row
RETURN collect(row) AS rows

// name: statement_similarities
UNWIND $rows AS uid
MATCH (s:Statement {uid: uid})
RETURN collect({id: s.id, similarity: vector.similarity.cosine(s.vector, $vector)}) AS rows
