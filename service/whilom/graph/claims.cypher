// name: find_live
UNWIND $rows AS live
MATCH (c:Claim {live: live}) RETURN collect(c {.id, ref: c.uid, .digest, .said_at}) AS rows

// name: live_of_sources
UNWIND $rows AS source
MATCH (c:Claim {source: source}) WHERE c.live IS NOT NULL AND c.passage = ''
RETURN collect(c {.id, .source_id, ref: c.uid, .digest, .said_at}) AS rows

// name: live_of_passages
UNWIND $rows AS uid
MATCH (sought:Passage {uid: uid})<-[:QUOTES]-(c) WHERE c.live IS NOT NULL
RETURN collect(<<claim>>) AS rows

// name: retracted_by_callers
// On their own, and not with their episodes.
UNWIND $rows AS key
MATCH (c:Claim) WHERE c.uid STARTS WITH key + '@'
MATCH (:Revision {space: $space, number: c.record_to, action: 'retract'})
WHERE NOT EXISTS { MATCH (c)-[:QUOTES]->(p:Passage) WHERE p.record_to = c.record_to }
RETURN collect(c {.id}) AS rows

// name: create
UNWIND $rows AS row
CREATE (c:Claim)
SET c = row.claim, c.space = $space, c.record_from = $revision, c.record_to = $open
WITH c, row
CALL (c, row) {
  MATCH (p:Passage {uid: row.passage}) CREATE (c)-[:QUOTES]->(p) SET c.marks = p.marks
}
CALL (c, row) {
  UNWIND row.mentions AS mention
  MATCH (t:Thing {uid: mention.uid})
  CREATE (c)-[:MENTIONS {role: mention.role, name: mention.name, type: mention.type}]->(t)
}

// name: rest_on
UNWIND $rows AS row
MATCH (c:Claim {uid: row[0]})
CALL (row) {
  FILTER row[2] MATCH (ground:Episode {uid: row[1]}) RETURN ground
  UNION ALL
  FILTER NOT row[2] MATCH (ground:Claim {uid: row[1]}) RETURN ground
}
CREATE (c)-[:RESTS_ON]->(ground)

// name: close
UNWIND $rows AS ref
MATCH (c:Claim {uid: ref}) WHERE c.live IS NOT NULL
SET c.record_to = $revision, c.closed_in = c.space REMOVE c.live
RETURN collect(<<claim>>) AS rows

// name: filed_in
UNWIND $rows AS uid
MATCH (sought:Slot {uid: uid})<-[:FILED_IN]-(c:Claim)
WITH DISTINCT c
RETURN collect(<<claim>>) AS rows

// name: next_predicate
// One index seek for each predicate, however many claims it has.
MATCH (c:Claim) WHERE c.space = $space AND c.predicate > $after
RETURN c.predicate AS predicate ORDER BY c.space, c.predicate LIMIT 1

// name: with_predicate
UNWIND $rows AS predicate
MATCH (c:Claim {space: $space, predicate: predicate}) WHERE $ever OR <<visible_claim>>
RETURN collect(<<claim>>) AS rows

// name: identity
MATCH (c:Claim) WHERE c.space = $space AND c.predicate IN $predicates AND <<visible_identity_claim>>
RETURN collect(<<claim>>) AS rows

// name: identity_commitments
MATCH (c:Claim) WHERE c.space = $space AND c.predicate IN $predicates AND <<visible_identity_claim>>
RETURN collect(c.commitment) AS commitments

// name: sample
UNWIND $rows AS predicate
RETURN predicate, COLLECT {
  MATCH (c:Claim {space: $space, predicate: predicate}) WHERE <<visible_claim>> RETURN c.body LIMIT $most
} AS bodies

// name: mentioning
UNWIND $rows AS uid
MATCH (sought:Thing {uid: uid})<-[:MENTIONS]-(c:Claim)
WHERE ($predicates IS NULL OR c.predicate IN $predicates) AND (c.is_end OR NOT $only_ends)
  AND ($ever OR <<visible_claim>>)
WITH DISTINCT c
RETURN collect(<<claim>>) AS rows

// name: stood_for
UNWIND $rows AS key
MATCH (c:Claim) WHERE c.uid STARTS WITH key + '@' AND <<visible_claim>>
RETURN collect(<<claim>>) AS rows

// name: by_ref
UNWIND $rows AS ref
MATCH (c:Claim {uid: ref})
RETURN collect(<<claim>>) AS rows

// name: passing
UNWIND $rows AS ref
MATCH (source:Claim {uid: ref}) WHERE <<wanted_source>>
RETURN collect({ref: ref}) AS rows

// name: corrections
MATCH (c:Claim {amends_in: $space})
RETURN collect(<<claim>>) AS rows
