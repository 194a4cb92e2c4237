// Live claims are filed under their slots. Filing is an index, which follows the current ontology and identities.

// name: file
UNWIND $rows AS row
MERGE (slot:Slot {uid: row.slot}) ON CREATE SET slot.predicate = row.predicate
WITH slot, row
UNWIND row.refs AS ref
MATCH (c:Claim {uid: ref})
CREATE (c)-[:FILED_IN]->(slot)

// name: unfile
UNWIND $rows AS ref
MATCH (c:Claim {uid: ref})-[filed:FILED_IN]->(slot)
DELETE filed
WITH DISTINCT slot WHERE NOT EXISTS { (slot)<-[:FILED_IN]-() }
DELETE slot

// name: mentioning
// Starts from the least mentioned of the entities, so that a hub costs nothing.
UNWIND $rows AS row
CALL (row) {
  UNWIND row.entities AS handles
  MATCH (t:Thing) WHERE t.uid IN handles
  WITH handles, collect(t) AS things, sum(COUNT { (t)<-[:MENTIONS]-() }) AS mentions
  RETURN things ORDER BY mentions LIMIT 1
}
UNWIND things AS t
MATCH (t)<-[:MENTIONS]-(c:Claim)-[:FILED_IN]->(slot:Slot {predicate: row.predicate})
WHERE all(handles IN row.entities WHERE EXISTS { MATCH (c)-[:MENTIONS]->(other:Thing) WHERE other.uid IN handles })
RETURN DISTINCT slot.uid AS uid

// name: tails
UNWIND $rows AS uid
MATCH (slot:Slot {uid: uid}) WHERE slot.horizon IS NOT NULL
OPTIONAL CALL (uid) {
  MATCH (f:Fact) WHERE f.slot = uid AND f.valid_to IS NOT NULL AND f.order IS NOT NULL
  RETURN f ORDER BY f.slot DESC, f.valid_to DESC, f.order DESC LIMIT 1
}
WITH uid, slot.horizon AS horizon, f {.id, .content, .predicate, .kind, .values, .period,
  statement: head(COLLECT { MATCH (f)-[:OF]->(s:Statement) RETURN s.id }),
  roles: COLLECT { MATCH (f)-[role:ROLE]->(t:Thing) RETURN [role.name, t.id] ORDER BY role.index }} AS last
RETURN collect({uid: uid, horizon: horizon, last: last}) AS rows

// name: set_horizons
UNWIND $rows AS row
MATCH (slot:Slot {uid: row[0]}) SET slot.horizon = row[1]
