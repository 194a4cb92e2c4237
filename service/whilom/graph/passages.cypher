// Passages as candidates for ranking. The view filters every one of them before its limit.

// name: bearers
RETURN <<hit_counts>> AS hits

// name: by_terms
UNWIND <<passages_by_terms>> AS p
WITH DISTINCT p WHERE NOT p.id IN $known
RETURN collect(<<passage_candidate>>) AS candidates

// name: matching
// One that is in the view only by a fact that it supports is left to that fact and to its terms.
CALL () {
  MATCH (p:Passage)
  SEARCH p IN (
    VECTOR INDEX whilom_passage_vector FOR $vector
    WHERE p.space = $space AND p.record_from <= $revision AND p.record_to > $revision
      AND p.said_at >= datetime($earliest) AND p.said_at <= datetime($until)
    LIMIT $limit
  )
  RETURN p
  UNION
  UNWIND <<passages_by_terms>> AS p RETURN p
}
RETURN collect(<<passage_candidate>>) AS candidates

// name: matching_by_scan
CALL () {
  MATCH (p:Passage) WHERE p.uid STARTS WITH $space + ':' AND p.vector IS NOT NULL AND <<wanted_passage>>
  RETURN p ORDER BY vector.similarity.cosine(p.vector, $vector) DESC LIMIT $limit
  UNION
  UNWIND <<passages_by_terms>> AS p RETURN p
}
RETURN collect(<<passage_candidate>>) AS candidates

// name: by_id
UNWIND $rows AS uid
MATCH (p:Passage {uid: uid}) WHERE <<wanted_passage>>
RETURN collect(<<passage_candidate>>) AS candidates

// name: load
// Outdated: it gave states, each of which was over by then or has since been corrected away.
UNWIND $rows AS uid
MATCH (e:Episode)-[:HAS]->(p:Passage {uid: uid})
WITH <<passage>> AS passage,
  EXISTS { MATCH (p)<-[:QUOTES]-(:Claim)<-[link:CITES]-(:Fact) WHERE link.record_from <= $revision }
  AND NOT EXISTS {
    MATCH (p)<-[:QUOTES]-(:Claim)<-[link:CITES]-(f:Fact)
    WHERE link.record_from <= $revision < link.record_to AND f.record_from <= $revision < f.record_to
      AND (f.kind = 'event' OR f.valid_to > $at)
  } AS outdated,
  COLLECT {
    MATCH (p)<-[:QUOTES]-(:Claim)<-[:CITES]-(f:Fact)-[link:ENDED_BY]->(:Claim)-[:QUOTES]->(successor:Passage)
    WHERE link.record_from <= $revision < link.record_to AND f.record_from <= $revision < f.record_to
    RETURN DISTINCT successor.id
  } AS successors,
  COLLECT {
    MATCH (e)<-[:RESTS_ON]-(c:Claim) WHERE c.record_from <= $revision < c.record_to
    RETURN [CASE WHEN c.helped IS NOT NULL THEN c.body END, c.parent]
  } AS memos
RETURN collect({passage: passage, outdated: outdated, successors: successors, memos: memos}) AS rows
