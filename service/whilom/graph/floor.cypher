// The least that recall and a backfill could ask of Neo4j: no time rules, claims, queue or ranking.

// name: recall
// Four searches, one hop from the best facts, and the text of what they found.
LET statements = COLLECT {
  MATCH (s:Statement) SEARCH s IN (VECTOR INDEX whilom_statement_vector FOR $vector WHERE s.space = $space LIMIT 20) RETURN s
  UNION
  CALL db.index.fulltext.queryNodes('whilom_statement_terms', $terms, {limit: 20}) YIELD node AS s RETURN s
}
LET passages = COLLECT {
  MATCH (p:Passage) SEARCH p IN (VECTOR INDEX whilom_passage_vector FOR $vector WHERE p.space = $space LIMIT 50) RETURN p
  UNION
  CALL db.index.fulltext.queryNodes('whilom_passage_terms', 'terms:(' + $terms + ')', {limit: 50}) YIELD node AS p RETURN p
}
RETURN [p IN passages | p.text] AS passages, [s IN statements | s.terms] AS facts, COLLECT {
  UNWIND statements[..8] AS s
  MATCH (s)<-[:OF]-(:Fact)-[:ROLE]->(t:Thing)
  CALL (t) { MATCH (t)<-[:ROLE]-(:Fact)-[:OF]->(next:Statement) RETURN next LIMIT 8 }
  RETURN DISTINCT next.terms
} AS hops

// name: write
UNWIND $rows AS row
CREATE (p:Passage {uid: row.uid, space: $space, text: row.text, terms: row.terms})
WITH p, row
CALL db.create.setNodeVectorProperty(p, 'vector', toFloatList(row.vector))
UNWIND row.facts AS fact
CREATE (p)<-[:QUOTES]-(f:Fact {uid: fact.uid})-[:OF]->(s:Statement {uid: fact.uid, space: $space, terms: fact.terms})
WITH f, s, fact
CALL db.create.setNodeVectorProperty(s, 'vector', toFloatList(fact.vector))
UNWIND fact.things AS uid
MERGE (t:Thing {uid: uid})
CREATE (f)-[:ROLE]->(t)
