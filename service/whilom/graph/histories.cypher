// Facts on the record clock.

// name: record_interval
MATCH (f:Fact {uid: $uid})-[:OF]->(s:Statement) WHERE f.record_from <= $revision
RETURN f.record_from AS record_from, CASE WHEN f.record_to <= $revision THEN f.record_to ELSE $open END AS record_to

// name: versions_about
MATCH (t:Thing)<-[:ROLE]-(f:Fact) WHERE t.uid IN $things AND ($predicate = '' OR f.predicate = $predicate)
<<version_page>>

// name: versions_of_statement
MATCH (sought:Fact {uid: $uid})-[:OF]->(:Statement)<-[:OF]-(other:Fact)
WITH collect(other) AS others
MATCH (own:Fact {uid: $uid})
UNWIND others + own AS f
<<version_page>>

// name: supporting_claims
MATCH (sought:Fact {uid: $uid})-[link:CITES]->(c:Claim) WHERE link.record_from <= $revision < link.record_to
WITH c ORDER BY c.said_at DESC, c.position DESC, c.uid DESC SKIP $skip LIMIT $limit
RETURN collect(<<claim>>) AS rows

// name: ending_claim
MATCH (sought:Fact {uid: $uid})-[link:ENDED_BY]->(c:Claim) WHERE link.record_from <= $revision < link.record_to
RETURN <<claim>> AS claim, link.rule AS rule

// name: with_predicates
MATCH (f:Fact) WHERE f.space = $space AND f.order IS NOT NULL AND f.predicate IN $predicates AND f.record_from <= $revision
WITH f {.*, statement: head(COLLECT { MATCH (f)-[:OF]->(s:Statement) RETURN s.id }),
  roles: COLLECT { MATCH (f)-[role:ROLE]->(t:Thing) RETURN [role.name, t.id] ORDER BY role.index },
  citations: COLLECT {
    MATCH (f)-[link:CITES|ENDED_BY]->(c:Claim) WHERE link.record_from <= $revision
    RETURN [c.uid, link.record_from, link.record_to, coalesce(link.rule, '')]
  }} AS fact
RETURN collect(fact) AS rows

// name: predicates
MATCH (f:Fact) WHERE f.space = $space AND f.order IS NOT NULL AND f.record_from <= $revision
RETURN DISTINCT f.predicate AS predicate

// name: delete_statements
UNWIND $rows AS uid
MATCH (s:Statement {uid: uid})
CALL (s) { MATCH (s)<-[:OF]-(f:Fact) DETACH DELETE f }
DETACH DELETE s
