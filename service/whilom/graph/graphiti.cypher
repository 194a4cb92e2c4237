// Reads of a graph that Graphiti wrote. Its server may be as old as Neo4j 5.26.
// Ids are listed first, so that no transaction stays open while their rows are stored.

// name: groups
CALL () {
  MATCH (n:Episodic) RETURN n.group_id AS name
  UNION
  MATCH (n:Entity) WHERE n.uuid IS NOT NULL RETURN n.group_id AS name
}
WITH name WHERE name IS NOT NULL
RETURN name ORDER BY name

// name: episode_ids
MATCH (n:Episodic {group_id: $group}) RETURN n.uuid AS uuid ORDER BY n.valid_at, n.created_at, uuid

// name: episodes
UNWIND $uuids AS uuid
MATCH (n:Episodic {uuid: uuid, group_id: $group})
RETURN properties(n) AS own, COLLECT { MATCH (saga:Saga)-[:HAS_EPISODE]->(n) RETURN DISTINCT saga.name AS name ORDER BY name } AS sagas

// name: entity_ids
MATCH (n:Entity {group_id: $group}) RETURN n.uuid AS uuid ORDER BY n.created_at, uuid

// name: entities
UNWIND $uuids AS uuid
MATCH (n:Entity {uuid: uuid, group_id: $group})
RETURN n {.*, name_embedding: null} AS own, labels(n) AS labels,
  head(COLLECT { MATCH (n)<-[:MENTIONS]-(e:Episodic) RETURN max(e.valid_at) }) AS last_mentioned

// name: edge_ids
MATCH (:Entity)-[r:RELATES_TO {group_id: $group}]->(:Entity) RETURN r.uuid AS uuid ORDER BY r.created_at, uuid

// name: edges
UNWIND $uuids AS uuid
MATCH (source:Entity)-[r:RELATES_TO {uuid: uuid, group_id: $group}]->(target:Entity)
RETURN r {.*, fact_embedding: null} AS own, source {.uuid, .name} AS source, target {.uuid, .name} AS target

// name: community_ids
MATCH (n:Community {group_id: $group}) RETURN n.uuid AS uuid ORDER BY uuid

// name: summarised_saga_ids
MATCH (n:Saga {group_id: $group}) WHERE n.summary <> '' RETURN n.uuid AS uuid ORDER BY uuid
