// There is a Thing for each handle that a claim mentions. Facts and Names go to the one that it resolves to.
// Names have record intervals, so an old revision keeps the names that it had.

// name: create
UNWIND $rows AS row
MERGE (t:Thing {uid: row.uid}) ON CREATE SET t += row, t.space = $space

// name: load
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid}) RETURN collect(t {.id, .name, .key, .scope, .claim}) AS rows

// name: entities
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid}) WITH <<entity>> AS entity RETURN collect(entity) AS rows

// name: add_names
UNWIND $rows AS row
MATCH (t:Thing {uid: row.uid})
OPTIONAL MATCH (t)-[:NAMED]->(old:Name {name: row.name, type: row.type, record_to: $open})
WITH t, old, row WHERE old IS NULL OR row.said_at < old.said_at
SET old.record_to = $revision
CREATE (t)-[:NAMED]->(:Name {name: row.name, type: row.type, said_at: row.said_at, lookup: row.lookup,
  record_from: $revision, record_to: $open})

// name: close_names_except
UNWIND $rows AS row
MATCH (sought:Thing {uid: row.uid})-[:NAMED]->(n:Name {record_to: $open}) WHERE NOT [n.name, n.type, n.said_at] IN row.kept
SET n.record_to = $revision

// name: live_usages
// A source or thread matters only if some of its mentions have been moved.
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid})<-[m:MENTIONS]-(c)
WHERE c.live IS NOT NULL AND NOT c.predicate IN $nameless
RETURN t.id AS handle, m.name AS name, m.type AS type,
  min(c.told_at + duration({microseconds: CASE WHEN c.predicate = $alias AND m.role = 'entity' THEN 1 ELSE 0 END})) AS said,
  [CASE WHEN c.source_id IN $sources THEN c.source_id ELSE '' END, CASE WHEN c.thread IN $threads THEN c.thread ELSE '' END] AS origin

// name: named
UNWIND $rows AS lookup
CALL (lookup) {
  MATCH (t:Thing)-[:NAMED]->(n:Name {lookup: lookup})
  WHERE <<visible_name>> OR ($ever AND n.record_from <= $revision)
  RETURN DISTINCT t, n.name AS name LIMIT $most
}
RETURN collect({lookup: lookup, id: t.id, name: name, degree: COUNT { (t)<-[:ROLE|NAMED_BY]-() }}) AS rows

// name: degrees
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid})
RETURN collect({id: t.id, degree: COUNT { (t)<-[:ROLE|NAMED_BY]-() }}) AS rows

// name: all_names
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid})-[:NAMED]->(n:Name)
RETURN collect(n {entity: t.id, .name, .type, .said_at, .record_from, .record_to}) AS rows

// name: all_named
// Without mere descriptions, and the things that stand for claims.
MATCH (t:Thing) WHERE t.uid STARTS WITH $space + ':' AND t.scope IS NULL AND t.claim IS NULL
WITH t, <<entity>> AS entity WHERE entity.names <> []
RETURN entity, COUNT { (t)<-[:ROLE]-() } AS degree

// name: page
MATCH (t:Thing) WHERE t.uid > $after AND t.uid < $space + ';'
WITH t ORDER BY t.uid LIMIT $limit
RETURN collect(t {.id}) AS rows

// name: delete_names
UNWIND $rows AS uid
MATCH (sought:Thing {uid: uid})-[:NAMED]->(n:Name) DETACH DELETE n

// name: create_names
UNWIND $rows AS row
MATCH (t:Thing {uid: row.uid})
CREATE (t)-[:NAMED]->(n:Name) SET n = row REMOVE n.uid

// name: forget
// A Thing keeps the spelling that first came, which may be the one that has been erased.
UNWIND $rows AS uid
MATCH (t:Thing {uid: uid})
WITH t, head(COLLECT { MATCH (t)<-[m:MENTIONS]-() RETURN m.name LIMIT 1 }) AS name
SET t.name = name
WITH t, name WHERE name IS NULL
DETACH DELETE t
