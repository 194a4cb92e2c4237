// Which embedder the vectors of a database come from.

// name: embedder
MATCH (store:Store {name: 'whilom'})
RETURN store.embedder AS name, store.reembedding_with AS next, EXISTS { MATCH (:Space) } AS is_used

// name: record_embedder
MATCH (store:Store {name: 'whilom'})
WHERE store.embedder IS NULL OR NOT EXISTS { MATCH (:Space) }
SET store.embedder = $embedder

// name: dimensions
// All vectors have the same, but for those of a deleted space that is still being swept.
CALL () {
  MATCH (n:Statement) WHERE EXISTS { MATCH (:Space {key: n.space}) } RETURN n LIMIT 1
  UNION ALL
  MATCH (n:Passage) WHERE n.vector IS NOT NULL AND EXISTS { MATCH (:Space {key: n.space}) } RETURN n LIMIT 1
}
RETURN size(n.vector) AS dimensions LIMIT 1
