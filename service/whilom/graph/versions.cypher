// Writes to facts. A version is only ever added, or has its record_to set once. While it is current it
// also names its slot, which is how the next write finds it.

// name: current
UNWIND $rows AS slot
MATCH (f:Fact) WHERE f.slot = slot AND f.valid_to IS NOT NULL AND f.order IS NOT NULL
WITH f,
  COLLECT { MATCH (f)-[:CITES {record_to: $open}]->(c) RETURN c.uid } AS supports,
  head(COLLECT { MATCH (f)-[link:ENDED_BY {record_to: $open}]->(c) RETURN [c.uid, link.rule] }) AS ending
RETURN collect(f {.id, .content, .slot, supports: supports, end: ending}) AS rows

// name: close
UNWIND $rows AS uid
MATCH (f:Fact {uid: uid}) SET f.record_to = $revision REMOVE f.slot

// name: move
UNWIND $rows AS row
MATCH (f:Fact {uid: row.uid}) SET f.slot = row.slot

// name: create
UNWIND $rows AS row
MATCH (s:Statement {uid: row.statement})
CREATE (f:Fact)-[:OF]->(s)
SET f = row.fact, f.space = $space
WITH f, row
UNWIND row.roles AS role
MATCH (t:Thing {uid: role.uid})
CREATE (f)-[:ROLE {name: role.name, index: role.index}]->(t)

// name: cite
UNWIND $rows AS row
MATCH (f:Fact {uid: row[0]}), (c:Claim {uid: row[1]})
CREATE (f)-[:CITES {record_from: row[2], record_to: row[3]}]->(c)
WITH f, c, row
MATCH (t:Thing {uid: c.key})
MERGE (f)-[named:NAMED_BY]->(t) ON CREATE SET named.record_from = row[2]

// name: link_to_claims
// A Thing that stands for a claim has that claim's key as its uid.
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid}), (sought:Claim {live: uid})<-[:CITES {record_to: $open}]-(f:Fact) WHERE f.slot IS NOT NULL
MERGE (f)-[named:NAMED_BY]->(t) ON CREATE SET named.record_from = $revision

// name: supports
MATCH (f:Fact {uid: $uid})-[:CITES {record_to: $open}]->(c)
RETURN collect(c {ref: c.uid}) AS rows

// name: cite_end
UNWIND $rows AS row
MATCH (f:Fact {uid: row[0]}), (c:Claim {uid: row[1]})
CREATE (f)-[:ENDED_BY {record_from: row[2], record_to: row[3], rule: row[4]}]->(c)

// name: uncite
UNWIND $rows AS row
MATCH (sought:Claim {uid: row[1]})<-[link:CITES|ENDED_BY {record_to: $open}]-(f:Fact)
WHERE f.uid = row[0] AND type(link) = row[2]
SET link.record_to = $revision

// name: known_statements
UNWIND $rows AS uid
MATCH (s:Statement {uid: uid}) RETURN collect(s {.id}) AS rows

// name: create_statements
// Its period is the envelope of all its versions. It only widens, so it serves every past revision too.
UNWIND $rows AS row
CREATE (s:Statement)
SET s = row.statement, s.space = $space
WITH s, row
CALL db.create.setNodeVectorProperty(s, 'vector', toFloatList(row.vector))

// name: widen_statements
// Setting a property indexes the vector again, so nothing is set unless it changes.
UNWIND $rows AS row
MATCH (s:Statement {uid: row.uid})
WITH s, row, split(s.terms, ' ') AS known
WITH s, row, [term IN row.entity_terms + CASE WHEN size(known) < 200 THEN row.words ELSE [] END WHERE NOT term IN known] AS missing
WHERE row.valid_from < s.valid_from OR row.valid_to > s.valid_to OR missing <> []
SET s.valid_from = CASE WHEN row.valid_from < s.valid_from THEN row.valid_from ELSE s.valid_from END,
  s.valid_to = CASE WHEN row.valid_to > s.valid_to THEN row.valid_to ELSE s.valid_to END,
  s.terms = reduce(terms = s.terms, term IN missing | terms + ' ' + term)
