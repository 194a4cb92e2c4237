// Copies a whole store, whatever it holds.

// name: make_room
// The old Store node holds the secret of the tombstones.
MATCH (n:Store) DELETE n

// name: nodes
MATCH (n) RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties

// name: relationships
MATCH (start)-[r]->(end)
RETURN elementId(start) AS start, elementId(end) AS end, type(r) AS type, properties(r) AS properties

// name: create_nodes
// A vector that is set as a list would take twice the room.
UNWIND $rows AS row
CREATE (n:$(row.labels)) SET n = row.properties
WITH n, row
CALL (n, row) { WITH n, row WHERE row.vector IS NOT NULL CALL db.create.setNodeVectorProperty(n, 'vector', row.vector) }
RETURN collect({old: row.id, new: elementId(n)}) AS rows

// name: create_relationships
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row.start
MATCH (end) WHERE elementId(end) = row.end
CREATE (start)-[r:$(row.type)]->(end) SET r = row.properties

// name: count
RETURN COUNT { MATCH (n) } AS nodes, COUNT { MATCH ()-[]->() } AS relationships
