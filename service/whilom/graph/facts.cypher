// Exact reads of facts.

// name: load
UNWIND $rows AS uid
MATCH (f:Fact {uid: uid})-[:OF]->(s:Statement)
WITH f {.id, .predicate, .kind, .values, .period, .record_from} AS fact, s.id AS statement,
  COLLECT { MATCH (f)-[role:ROLE]->(t:Thing) RETURN [role.name, <<entity>>] ORDER BY role.index } AS roles,
  COLLECT {
    MATCH (f)-[link:CITES]->(c:Claim) WHERE link.record_from <= $revision < link.record_to
    WITH c ORDER BY c.said_at DESC, c.position DESC, c.uid DESC LIMIT $evidence
    RETURN <<evidence>>
  } AS evidence,
  COUNT { MATCH (f)-[link:CITES]->() WHERE link.record_from <= $revision < link.record_to } AS evidence_count,
  COLLECT {
    MATCH (f)-[link:ENDED_BY]->(c:Claim) WHERE link.record_from <= $revision < link.record_to
    RETURN <<evidence>>
  } AS ended_by
RETURN collect({fact: fact, statement: statement, roles: roles, evidence: evidence, evidence_count: evidence_count,
  ended_by: ended_by}) AS rows

// name: page
MATCH (f:Fact) WHERE f.space = $space AND f.order > $after
  AND ($predicate = '' OR f.predicate = $predicate) AND <<visible_fact>>
WITH f ORDER BY f.order LIMIT $limit
RETURN collect(f {.id, .order}) AS rows

// name: page_about
MATCH (t:Thing)<-[:ROLE]-(f:Fact)
WHERE t.uid IN $things AND f.order > $after
  AND ($predicate = '' OR f.predicate = $predicate) AND <<visible_fact>>
WITH DISTINCT f
WITH f ORDER BY f.order LIMIT $limit
RETURN collect(f {.id, .order}) AS rows

// name: around
MATCH (t:Thing)<-[:ROLE]-(f:Fact)
WHERE t.uid IN $things AND <<visible_fact>> AND NOT f.id IN $seen
WITH DISTINCT f ORDER BY f.order LIMIT $limit
RETURN f.id AS id, COLLECT { MATCH (f)-[:ROLE]->(other:Thing) RETURN other.id } AS entities

// name: shortest_paths
// A quantifier cannot be a parameter, so the caller's depth is applied to the result. All of a pair's
// shortest paths have one length, so none is lost by that.
MATCH (source:Thing), (target:Thing) WHERE source.uid IN $sources AND target.uid IN $targets AND source <> target
CALL (source, target) {
  MATCH ALL SHORTEST (source) ((via:Thing)<-[:ROLE]-(f:Fact WHERE <<visible_fact>>)-[:ROLE]->(:Thing)){1,12} (target)
  RETURN [each IN f | each.id] AS facts, [each IN via | each.id] AS entities LIMIT $limit
}
WITH DISTINCT facts, entities WHERE size(facts) <= $depth
RETURN facts, entities ORDER BY size(facts), facts LIMIT $limit
