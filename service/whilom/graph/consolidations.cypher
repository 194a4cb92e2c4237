// Which spaces wait for consolidation. `consolidate_at` is when one is due, or when its worker's lease runs out.

// name: request
// Its caller holds the space's lock.
MATCH (s:Space {key: $space}) WHERE s.consolidate
SET s.consolidate_at = coalesce(s.consolidate_at, timestamp()), s.is_stirred = true

// name: first_due
MATCH (s:Space) WHERE s.consolidate_at <= timestamp()
RETURN s.key AS key ORDER BY s.consolidate_at LIMIT 1

// name: take
MATCH (s:Space {key: $space}) WHERE s.consolidate_at <= timestamp()
SET s.consolidate_at = timestamp() + $milliseconds, s.consolidator = $lease, s.is_stirred = false
RETURN s.key AS key

// name: renew
MATCH (s:Space {key: $space, consolidator: $lease}) SET s.consolidate_at = timestamp() + $milliseconds
RETURN s.key AS key

// name: release
MATCH (s:Space {key: $space, consolidator: $lease})
SET s.consolidate_at = CASE WHEN $milliseconds IS NOT NULL OR s.is_stirred THEN timestamp() + coalesce($milliseconds, 0) END
SET s.consolidated = CASE WHEN $is_waited_for THEN s.consolidated ELSE $revision END
REMOVE s.consolidator

// name: is_pending
MATCH (s:Space {key: $space}) RETURN s.consolidate_at IS NOT NULL AND coalesce(s.consolidated, 0) < $revision AS is_pending
