// name: find
MATCH (s:Space {name: $name}) RETURN s {.*} AS space

// name: list
MATCH (s:Space) WHERE s.name > $after RETURN s {.*} AS space ORDER BY s.name LIMIT $limit

// name: create
MERGE (s:Space {name: $name})
ON CREATE SET s.key = $key, s.zone = 'UTC', s.created = $now, s.revision = 0, s.written = 0, s.episodes = 0
RETURN s.key AS key

// name: lock
// Held until the transaction ends. What it guards is read by a later query, which cannot have cached it.
MATCH (s:Space {key: $space}) SET s.lock = true REMOVE s.lock

// name: find_by_key
MATCH (s:Space {key: $space}) RETURN s {.*} AS space

// name: set_zone
MATCH (s:Space {key: $space}) SET s.zone = $zone

// name: take_sequence
MATCH (s:Space {key: $space}) SET s.episodes = s.episodes + $count RETURN s.episodes - $count AS first

// name: detach
// Frees the name at once. What the space held is swept in batches afterwards.
MATCH (s:Space {key: $space}) REMOVE s:Space, s.name SET s:DeletedSpace

// name: deleted
MATCH (s:DeletedSpace) RETURN s.key AS key

// name: sweep
// Jobs go first, so that no worker starts on what is being deleted.
MATCH (n:Job) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Reading) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Fact) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Statement) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Claim) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Slot) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Name) WHERE n.lookup STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Thing) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Passage) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Episode) WHERE n.space = $space AND n.sequence IS NOT NULL <<delete_batch>>;
MATCH (n:Ontology {space: $space}) <<delete_batch>>;
MATCH (n:Revision) WHERE n.space = $space AND n.number IS NOT NULL <<delete_batch>>;
MATCH (n:DeletedSpace {key: $space}) <<delete_batch>>
