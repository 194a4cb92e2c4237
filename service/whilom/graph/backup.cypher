// Finds all that is Whilom's. Other programs may use the same labels, so a label alone is never enough.

// name: store
MATCH (store:Store {name: 'whilom'})
RETURN elementId(store) AS id, store.version AS version, store.embedder AS embedder,
  store.reembedding_with IS NOT NULL AS is_reembedding, store.restoring IS NOT NULL AS is_restoring

// name: space_names
// By name, so that a space that is deleted and made again meanwhile is still copied once.
MATCH (s:Space) WHERE s.name > $after AND s.key IS NOT NULL AND s.written IS NOT NULL
WITH s ORDER BY s.name LIMIT $limit
RETURN collect({name: s.name}) AS rows

// name: space
MATCH (s:Space {name: $name}) RETURN s.key AS key, elementId(s) AS id

// name: lock_jobs
// A worker stores vectors and replies under its job's lock alone. Only the space's writers change a job that is done.
MATCH (j:Job) WHERE j.space = $space AND j.state IS NOT NULL AND j.state <> 'done'
SET j.lock = true REMOVE j.lock

// name: page
// The next nodes of each label that is still in $after. Names have no unique key, so all with one key go together.
CALL () {
  MATCH (n:Revision) WHERE n.space = $space AND n.number > $after.Revision
  RETURN 'Revision' AS label, n, n.number AS key ORDER BY n.space, n.number LIMIT $limit
  UNION ALL
  MATCH (n:Erasure) WHERE n.space = $space AND n.revision > $after.Erasure
  RETURN 'Erasure' AS label, n, n.revision AS key ORDER BY n.space, n.revision LIMIT $limit
  UNION ALL
  MATCH (n:Ontology {space: $space}) WHERE n.record_from > $after.Ontology
  RETURN 'Ontology' AS label, n, n.record_from AS key
  UNION ALL
  MATCH (n:Name) WHERE $after.Name < n.lookup < $end
  WITH DISTINCT n.lookup AS key ORDER BY key LIMIT $limit
  MATCH (n:Name {lookup: key}) RETURN 'Name' AS label, n, key
  UNION ALL
  MATCH (n:Episode) WHERE $after.Episode < n.uid < $end RETURN 'Episode' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Passage) WHERE $after.Passage < n.uid < $end RETURN 'Passage' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Claim) WHERE $after.Claim < n.uid < $end RETURN 'Claim' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Thing) WHERE $after.Thing < n.uid < $end RETURN 'Thing' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Slot) WHERE $after.Slot < n.uid < $end RETURN 'Slot' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Statement) WHERE $after.Statement < n.uid < $end RETURN 'Statement' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Fact) WHERE $after.Fact < n.uid < $end RETURN 'Fact' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Tombstone) WHERE $after.Tombstone < n.uid < $end RETURN 'Tombstone' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Job) WHERE $after.Job < n.uid < $end RETURN 'Job' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Reading) WHERE $after.Reading < n.uid < $end RETURN 'Reading' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
  UNION ALL
  MATCH (n:Usage) WHERE $after.Usage < n.uid < $end RETURN 'Usage' AS label, n, n.uid AS key ORDER BY key LIMIT $limit
}
RETURN label, collect(elementId(n)) AS ids, count(n) AS count, max(key) AS last

// name: shared
MATCH (n:ApiKey) WHERE n.hash IS NOT NULL AND n.grants IS NOT NULL AND n.queue_quota IS NOT NULL
RETURN 'ApiKey' AS label, elementId(n) AS id
UNION ALL
MATCH (n:SpaceTemplate) WHERE n.prefix IS NOT NULL AND n.body IS NOT NULL
RETURN 'SpaceTemplate' AS label, elementId(n) AS id

// name: lock_shared
// Waits for a change that is committing, such as a revocation.
UNWIND $rows AS id
MATCH (n:$($label)) WHERE elementId(n) = id
SET n.lock = true REMOVE n.lock
RETURN id
