// Replaces every vector of a database. The Store keeps how far that has come.

// name: begin
// What another embedder had done counts for nothing.
MATCH (store:Store {name: 'whilom'})
WITH store, CASE store.reembedding_key WHEN $key THEN store.reembedded_to ELSE ['', ''] END AS reached
SET store.reembedding_with = $embedder, store.reembedding_key = $key, store.reembedded_to = reached
RETURN reached

// name: count
// A passage with no vector is quoted history, which gets none, or has a job that will give it one.
RETURN COUNT { MATCH (p:Passage) WHERE p.uid > $reached[0] AND p.vector IS NOT NULL }
  + COUNT { MATCH (s:Statement) WHERE s.uid > $reached[1] } AS count

// name: passages
// Each later version of the message before is linked too, but the vector was made with the first.
MATCH (p:Passage) WHERE p.uid > $after AND p.vector IS NOT NULL
WITH p ORDER BY p.uid LIMIT $limit
MATCH (e:Episode)-[:HAS]->(p)
WITH p AS later, <<passage>> AS passage
RETURN later.uid AS uid, passage, COLLECT {
  MATCH (e:Episode)-[:HAS]->(p:Passage)-[:NEXT]->(later)
  WITH e, p ORDER BY p.record_from LIMIT 1
  RETURN <<passage>>
} AS before
ORDER BY uid

// name: statements
MATCH (s:Statement) WHERE s.uid > $after
RETURN s.uid AS uid, s.text AS text ORDER BY s.uid LIMIT $limit

// name: set_passages
UNWIND $rows AS row
MATCH (n:Passage {uid: row.uid})
CALL db.create.setNodeVectorProperty(n, 'vector', toFloatList(row.vector))

// name: set_statements
UNWIND $rows AS row
MATCH (n:Statement {uid: row.uid})
CALL db.create.setNodeVectorProperty(n, 'vector', toFloatList(row.vector))

// name: lock
MATCH (store:Store {name: 'whilom'}) SET store.lock = true REMOVE store.lock

// name: advance
MATCH (store:Store {name: 'whilom', reembedding_key: $key})
SET store.reembedded_to = $reached
RETURN true AS is_ours

// name: finish
MATCH (store:Store {name: 'whilom', reembedding_key: $key})
SET store.embedder = store.reembedding_with
REMOVE store.reembedding_with, store.reembedding_key, store.reembedded_to
RETURN true AS is_ours
