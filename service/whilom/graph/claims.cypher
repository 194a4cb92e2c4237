// name: find_live
UNWIND $rows AS live
MATCH (c:Claim {live: live}) RETURN collect(c {.id, ref: c.uid, .digest}) AS rows

// name: create
UNWIND $rows AS row
CREATE (c:Claim)
SET c = row.claim, c.space = $space, c.record_from = $revision, c.record_to = $open
WITH c, row
CALL (c, row) {
  MATCH (p:Passage {uid: row.passage}) CREATE (c)-[:QUOTES]->(p)
}
CALL (c, row) {
  UNWIND row.mentions AS mention
  MATCH (t:Thing {uid: mention.uid})
  CREATE (c)-[:MENTIONS {role: mention.role, name: mention.name, type: mention.type}]->(t)
}

// name: close
UNWIND $rows AS ref
MATCH (c:Claim {uid: ref})
SET c.record_to = $revision REMOVE c.live
RETURN collect(c {ref: c.uid, .body}) AS rows

// name: file
UNWIND $rows AS row
MERGE (slot:Slot {uid: row.slot}) ON CREATE SET slot.predicate = row.predicate
WITH slot, row
UNWIND row.refs AS ref
MATCH (c:Claim {uid: ref})
CREATE (c)-[:FILED_IN]->(slot)

// name: unfile
UNWIND $rows AS ref
MATCH (:Claim {uid: ref})-[filed:FILED_IN]->() DELETE filed

// name: filed_in
UNWIND $rows AS uid
MATCH (:Slot {uid: uid})<-[:FILED_IN]-(c:Claim)
WITH DISTINCT c
RETURN collect(c {ref: c.uid, .body}) AS rows

// name: with_predicate
UNWIND $rows AS predicate
MATCH (c:Claim {space: $space, predicate: predicate}) WHERE c.live IS NOT NULL
RETURN collect(c {ref: c.uid, .body}) AS rows

// name: slots_mentioning
// Starts from the least mentioned of the things, so that a hub costs nothing.
UNWIND $rows AS row
CALL (row) {
  MATCH (t:Thing) WHERE t.uid IN row.things
  RETURN t ORDER BY COUNT { (t)<-[:MENTIONS]-() } LIMIT 1
}
MATCH (t)<-[:MENTIONS]-(c:Claim)-[:FILED_IN]->(slot:Slot {predicate: row.predicate})
WHERE all(uid IN row.things WHERE EXISTS { MATCH (c)-[:MENTIONS]->(other:Thing) WHERE other.uid = uid })
RETURN DISTINCT slot.uid AS uid

// name: slots_of_predicate
UNWIND $rows AS predicate
MATCH (slot:Slot {predicate: predicate}) WHERE slot.uid STARTS WITH $space + ':'
RETURN slot.uid AS uid
