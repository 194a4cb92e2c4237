// Reads and creates nodes, whatever they hold. Compaction, backup and restore share these.

// name: make_room
// The old Store node holds the secret of the tombstones.
MATCH (n:Store) DELETE n

// name: all_nodes
MATCH (n) RETURN elementId(n) AS id

// name: sizes
// It must not read a vector: once Neo4j has read a long text, each vector costs it as much as that text did.
UNWIND $rows AS id
MATCH (n) WHERE elementId(n) = id
WITH n, id, [key IN keys(n) WHERE key <> 'vector' | n[key]] AS values
RETURN collect({id: id, size: 200 * COUNT { (n)-->() }
  + reduce(size = 2000, value IN values | size + CASE WHEN value IS :: STRING THEN size(value) ELSE 0 END)}) AS rows

// name: read_nodes
// Times go as text. The driver would turn the offset Z into the zone UTC, and Neo4j holds that to be a later time.
UNWIND $rows AS id
MATCH (n) WHERE elementId(n) = id
WITH n, id, [key IN keys(n) WHERE key <> 'vector' | [key, n[key]]] AS pairs
RETURN collect({
  id: id,
  labels: labels(n),
  properties: [pair IN pairs WHERE NOT pair[1] IS :: ZONED DATETIME],
  times: [pair IN pairs WHERE pair[1] IS :: ZONED DATETIME | [pair[0], toString(pair[1])]],
  vector: CASE WHEN n.vector IS NOT NULL THEN vector(n.vector, size(n.vector), FLOAT32) END,
  links: COLLECT {
    MATCH (n)-[r]->(end)
    WHERE $prefix IS NULL OR type(r) IN $types AND coalesce(end.uid, end.lookup) STARTS WITH $prefix
    RETURN [type(r), elementId(end), properties(r)]
  }
}) AS rows

// name: create_nodes
// A vector that is set as a list would take twice the room.
UNWIND $rows AS row
CREATE (n:$(row.labels)) SET n = row.properties
FOREACH (time IN row.times | SET n[time[0]] = datetime(time[1]))
WITH n, row
CALL (n, row) {
  WITH n, row WHERE row.vector IS NOT NULL CALL db.create.setNodeVectorProperty(n, 'vector', toFloatList(row.vector))
}
RETURN collect({old: row.id, new: elementId(n)}) AS rows

// name: create_relationships
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row[0]
MATCH (end) WHERE elementId(end) = row[1]
CREATE (start)-[r:$(row[2])]->(end) SET r = row[3]
RETURN count(r) AS created

// name: count
RETURN COUNT { MATCH (n) } AS nodes, COUNT { MATCH ()-[]->() } AS relationships
