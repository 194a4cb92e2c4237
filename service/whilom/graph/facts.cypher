// Exact reads of facts.

// name: load
UNWIND $rows AS uid
MATCH (f:Fact {uid: uid})-[:OF]->(s:Statement)
WITH f {.id, .predicate, .kind, .values, .period, .record_from, statement: s.id,
  roles: COLLECT { MATCH (f)-[role:ROLE]->(t:Thing) RETURN [role.name, <<entity>>] ORDER BY role.index },
  evidence: COLLECT {
    MATCH (f)-[link:CITES]->(source:Claim) WHERE link.record_from <= $revision < link.record_to AND <<wanted_source>>
    WITH source ORDER BY source.said_at DESC, source.position DESC, source.uid DESC LIMIT $evidence
    RETURN source {.body, .passage}
  },
  evidence_count: COUNT {
    MATCH (f)-[link:CITES]->(source) WHERE link.record_from <= $revision < link.record_to AND <<wanted_source>>
  },
  ended_by: COLLECT {
    MATCH (f)-[link:ENDED_BY]->(source:Claim) WHERE link.record_from <= $revision < link.record_to AND <<wanted_source>>
    RETURN source {.body, .passage}
  },
  feedback: COLLECT {
    MATCH (f)-[link:CITES]->(told) WHERE link.record_from <= $revision < link.record_to
    CALL (told) { <<feedback_on_claim>> }
    RETURN heard.body
  }} AS fact
RETURN collect(fact) AS rows

// name: replaced
// The states that each fact superseded, in any period. Those that tags or a filter hide stay hidden.
UNWIND $rows AS uid
MATCH (new:Fact {uid: uid})
CALL (new) {
  MATCH (new)-[cites:CITES]->(:Claim)<-[ending:ENDED_BY {rule: 'superseded'}]-(f:Fact)
  WHERE cites.record_from <= $revision < cites.record_to AND ending.record_from <= $revision < ending.record_to
    AND f <> new AND <<wanted_fact>>
  RETURN DISTINCT f ORDER BY f.valid_to DESC, f.order DESC LIMIT $limit
}
RETURN collect({new: new.id, old: f.id}) AS rows

// name: page
MATCH (f:Fact) WHERE f.space = $space AND f.order > $after
  AND ($predicate = '' OR f.predicate = $predicate) AND <<visible_fact>>
WITH f ORDER BY f.space, f.order LIMIT $limit
RETURN collect(f {.id, .order}) AS rows

// name: page_about
MATCH (t:Thing)<-[:ROLE]-(f:Fact)
WHERE t.uid IN $things AND f.order > $after
  AND ($predicate = '' OR f.predicate = $predicate) AND <<visible_fact>>
WITH DISTINCT f ORDER BY f.order LIMIT $limit
RETURN collect(f {.id, .order}) AS rows

// name: latest_about
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid})
RETURN collect({id: t.id, facts: COLLECT {
  MATCH (t)<-[:ROLE]-(f:Fact) WHERE f.kind IN $kinds AND f.predicate <> $but AND <<wanted_fact>>
  WITH DISTINCT f ORDER BY f.order DESC LIMIT $limit
  RETURN f.id
}}) AS rows

// name: around
MATCH (t:Thing)<-[link:ROLE|NAMED_BY]-(f:Fact)
WHERE t.uid IN $things AND <<visible_link>> AND <<visible_fact>> AND NOT f.id IN $seen
WITH DISTINCT f ORDER BY f.order LIMIT $limit
RETURN f.id AS id,
  COLLECT { MATCH (f)-[link:ROLE|NAMED_BY]->(other:Thing) WHERE <<visible_link>> RETURN other.id } AS entities

// name: shortest_paths
// A quantifier cannot be a parameter, so DEPTH is replaced by a number that has been checked against its limit.
MATCH (source:Thing), (target:Thing) WHERE source.uid IN $sources AND target.uid IN $targets AND source <> target
CALL (source, target) {
  MATCH ALL SHORTEST (source) (
    (via:Thing)<-[link:ROLE|NAMED_BY]-(f:Fact)-[onward:ROLE|NAMED_BY]->(:Thing)
    WHERE <<visible_fact>> AND <<visible_link>> AND coalesce(onward.record_from, 0) <= $revision
  ){1,DEPTH} (target)
  RETURN [each IN f | each.id] AS facts, [each IN via | each.id] AS entities LIMIT $limit
}
RETURN DISTINCT facts, entities ORDER BY size(facts), facts LIMIT $limit
