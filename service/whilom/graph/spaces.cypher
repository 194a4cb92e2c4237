// name: find
MATCH (s:Space {name: $name}) RETURN s {.*} AS space

// name: list
// A prefix is a range of the index, which is then read in order and no further than the page.
CALL () {
  MATCH (s:Space) WHERE s.name IN $names AND s.name > $after RETURN s
  UNION
  UNWIND $prefixes AS prefix
  CALL (prefix) {
    MATCH (s:Space) WHERE s.name > $after AND s.name >= prefix
    WITH s ORDER BY s.name LIMIT $limit
    FILTER s.name STARTS WITH prefix
    RETURN s
  }
  RETURN s
}
WITH s ORDER BY s.name LIMIT $limit
RETURN s {.*} AS space

// name: create
MERGE (s:Space {name: $name})
ON CREATE SET s.key = $key, s.zone = 'UTC', s.created = $now, s.revision = 0, s.written = 0, s.episodes = 0,
  s.retention_days = 0, s.legal_hold = false, s.head = ''
RETURN s.key AS key

// name: lock
// Held until the transaction ends. Neo4j may read a named property before the lock is taken, but not all of them at once.
MATCH (s:Space {key: $space}) SET s.lock = true REMOVE s.lock
RETURN properties(s) AS space, labels(s) AS labels

// name: set_settings
MATCH (s:Space {key: $space}) SET s += $settings

// name: stage
// A space with no name can be neither found nor listed.
CREATE (s:Space {key: $key, zone: 'UTC', created: $now, touched: $now, revision: 0, written: 0, episodes: 0,
  retention_days: 0, legal_hold: false, head: ''})
RETURN s {.*} AS space

// name: activate
MATCH (s:Space {key: $space})
SET s.name = $name, s.revision = s.written, s.head = $head, s.published = $published,
  s.consolidate_at = CASE WHEN s.consolidate THEN timestamp() END
WITH s
CALL (s) { MATCH (e:Episode) WHERE e.space = s.key AND e.sequence IS NOT NULL RETURN coalesce(max(e.sequence) + 1, 0) AS next }
SET s.episodes = next
WITH s
MATCH (j:Job {space: s.key, state: 'queued'}) SET j.due = timestamp()

// name: discard
MATCH (s:Space {key: $space}) WHERE s.name IS NULL REMOVE s:Space SET s:DeletedSpace RETURN s.key AS key

// name: abandon_stalled_imports
MATCH (s:Space) WHERE s.name IS NULL AND s.touched < $before REMOVE s:Space SET s:DeletedSpace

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
MATCH (n:Usage) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Tombstone) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Reading) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Fact) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Statement) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Claim) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Slot) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Name) WHERE n.lookup STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Thing) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Passage) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Episode) WHERE n.uid STARTS WITH $prefix <<delete_batch>>;
MATCH (n:Erasure) WHERE n.space = $space AND n.revision > 0 <<delete_batch>>;
MATCH (n:Ontology {space: $space}) <<delete_batch>>;
MATCH (n:Revision) WHERE n.space = $space AND n.number IS NOT NULL <<delete_batch>>;
MATCH (n:DeletedSpace {key: $space}) <<delete_batch>>
