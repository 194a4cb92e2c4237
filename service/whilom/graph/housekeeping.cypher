// A patrol looks at one stretch of the spaces, in the order of their keys, so its cost does not grow with their number.

// name: lock
MATCH (store:Store {name: 'whilom'}) SET store.lock = true REMOVE store.lock

// name: take_turn
MATCH (store:Store {name: 'whilom'}) WHERE coalesce(store.patrolled_at, 0) <= timestamp() - $milliseconds
  OR store.patrolled_at > timestamp()
WITH store, coalesce(store.patrolled_to, '') AS after
CALL (after) {
  MATCH (s:Space) WHERE s.key > after
  WITH s.key AS key ORDER BY key LIMIT $limit
  RETURN count(key) AS spaces, max(key) AS last
}
SET store.patrolled_at = timestamp(), store.patrolled_to = CASE WHEN spaces = $limit THEN last END
RETURN after, coalesce(last, after) AS last

// name: patrol
MATCH (s:Space) WHERE $after < s.key <= $last
WITH s, s.revision < s.written AS is_unpublished, CASE WHEN s.retention_days > 0 AND NOT s.legal_hold THEN EXISTS {
  MATCH (n:Episode) WHERE n.space = s.key AND n.told_at < $now - duration({days: s.retention_days})
} ELSE false END AS has_old
WHERE is_unpublished OR has_old OR s.name IS NULL
RETURN s {.*} AS space, is_unpublished, has_old

// name: any_deleted
RETURN EXISTS { MATCH (:DeletedSpace) } AS found
