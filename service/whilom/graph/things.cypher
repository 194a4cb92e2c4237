// A Thing has one Name for each spelling and type that a live claim gives it, with the earliest time
// that it was said. Names have record intervals, so an old revision keeps the names that it had.

// name: create
UNWIND $rows AS row
MERGE (t:Thing {uid: row.uid}) ON CREATE SET t.space = $space, t.id = row.id, t.key = row.key, t.name = row.name

// name: add_names
UNWIND $rows AS row
MATCH (t:Thing {uid: row.uid})
OPTIONAL MATCH (t)-[:NAMED]->(old:Name {name: row.name, type: row.type, record_to: $open})
WITH t, old, row WHERE old IS NULL OR row.said_at < old.said_at
SET old.record_to = $revision
CREATE (t)-[:NAMED]->(:Name {name: row.name, type: row.type, said_at: row.said_at, lookup: row.lookup,
  record_from: $revision, record_to: $open})

// name: withdraw_names
// Closes the names that no live claim bears out any more, and returns the spellings that remain.
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid})
WITH t, COLLECT {
  MATCH (t)<-[m:MENTIONS]-(c:Claim) WHERE c.live IS NOT NULL
  WITH m.name AS name, m.type AS type, min(c.said_at) AS said_at
  RETURN {name: name, type: type, said_at: said_at}
} AS spellings
CALL (t, spellings) {
  MATCH (t)-[:NAMED]->(n:Name {record_to: $open}) WHERE NOT n {.name, .type, .said_at} IN spellings
  SET n.record_to = $revision
}
UNWIND spellings AS spelling
RETURN t.id AS id, spelling.name AS name, spelling.type AS type, spelling.said_at AS said_at

// name: named
UNWIND $rows AS lookup
MATCH (t:Thing)-[:NAMED]->(n:Name {lookup: lookup}) WHERE n.record_from <= $revision < n.record_to
RETURN DISTINCT lookup, t.id AS id, n.name AS name, COUNT { (t)<-[:ROLE]-() } AS degree

// name: existing
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid})
WHERE EXISTS { MATCH (t)-[:NAMED]->(n:Name) WHERE n.record_from <= $revision < n.record_to }
RETURN t.id AS id
