// What a service could find without naming a space is loaded as Restoring, and gets its own label in the last transaction.

// name: begin
MATCH (store:Store {name: 'whilom'}) SET store.restoring = $token

// name: lock
MATCH (store:Store {name: 'whilom'}) SET store.lock = true REMOVE store.lock

// name: holder
MATCH (store:Store {name: 'whilom'}) RETURN store.restoring AS token

// name: discard
// Clears what an interrupted restore left. A deleted space's other nodes are then swept.
MATCH (n:Restoring) WHERE n.restoring_as IS NOT NULL
WITH n LIMIT 2000
CALL (n) {
  WHEN n.restoring_as = 'Space' THEN { REMOVE n:Restoring, n.name, n.restoring_as SET n:DeletedSpace }
  ELSE { DETACH DELETE n }
}
RETURN count(*) AS discarded

// name: give_way
// What the store already has is newer, and may be a revocation.
MATCH (n:Restoring {restoring_as: 'ApiKey'}) WHERE EXISTS { MATCH (:ApiKey {id: n.id}) } DELETE n;
MATCH (n:Restoring {restoring_as: 'SpaceTemplate'}) WHERE EXISTS { MATCH (:SpaceTemplate {prefix: n.prefix}) } DELETE n

// name: adopt_store
MATCH (store:Store {name: 'whilom'}), (n:Restoring {restoring_as: 'Store'})
SET store = properties(n) REMOVE store.restoring_as
DELETE n

// name: reveal
MATCH (n:Restoring) WHERE n.restoring_as IS NOT NULL
WITH n, n.restoring_as AS label
REMOVE n:Restoring, n.restoring_as
SET n:$(label)
