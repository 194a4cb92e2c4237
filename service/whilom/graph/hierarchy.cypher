// What consolidation and a context read of episodes and groups. The limits bound each, however large the space.

// name: groups
MATCH (c:Claim {space: $space, predicate: $member}) WHERE c.record_from <= $revision < c.record_to
WITH c.parent AS id, collect(c.group) AS groups, count(*) AS children
RETURN collect({id: id, groups: groups, children: children}) AS rows

// name: summary_sizes
MATCH (c:Claim {space: $space, predicate: $summary}) WHERE c.record_from <= $revision < c.record_to
RETURN collect(c {.group, .size}) AS rows

// name: unplaced
MATCH (e:Episode) WHERE e.space = $space AND e.sequence >= 0 AND e.record_from <= $revision < e.record_to
  AND NOT EXISTS {
    MATCH (e)<-[:RESTS_ON]-(c:Claim) WHERE c.parent IS NOT NULL AND c.record_from <= $revision < c.record_to
  }
  AND EXISTS { MATCH (e)-[:HAS]->(p:Passage) WHERE p.vector IS NOT NULL }
WITH e ORDER BY e.space, e.sequence LIMIT $limit
RETURN collect(<<excerpt>>) AS rows

// name: awaiting_vectors
MATCH (j:Job) WHERE j.space = $space AND j.state IN $states AND j.stage = 'embed'
WITH j LIMIT $limit
RETURN count(j) AS jobs, count(CASE WHEN j.reason <> '' THEN 1 END) > 0 AS is_troubled

// name: nearest_traces
UNWIND $rows AS row
RETURN COLLECT {
  MATCH (p:Passage)
  SEARCH p IN (
    VECTOR INDEX whilom_passage_vector FOR row WHERE p.space = $space AND p.record_from < $before AND p.record_to > $revision
    LIMIT $limit
  ) SCORE AS score
  MATCH (p)<-[:HAS]-(:Episode)<-[:RESTS_ON]-(c:Claim) WHERE c.parent IS NOT NULL AND c.record_from <= $revision < c.record_to
  RETURN [c.parent, score]
} AS votes

// name: members
UNWIND $rows AS shelf
MATCH (c:Claim) WHERE c.shelf = shelf AND c.record_to > $revision AND c.record_from <= $revision
MATCH (c)-[:RESTS_ON]->(e:Episode)
WITH c, e ORDER BY e.said_at, e.sequence
RETURN collect({trace: c.parent, excerpt: <<excerpt>>}) AS rows

// name: turns
MATCH (e:Episode) WHERE e.thread_uid = $thread_uid AND e.position > $after AND e.record_from <= $revision < e.record_to
WITH e ORDER BY e.thread_uid DESC, e.position DESC LIMIT $limit
RETURN collect(<<excerpt>>) AS rows

// name: long_threads
// Those with at least $least turns that no summary has read.
CALL () {
  MATCH (e:Episode) WHERE e.space = $space AND e.sequence >= 0 AND e.record_from <= $revision < e.record_to
    AND e.thread <> '' AND NOT e.is_mailed
  RETURN e.thread AS thread, max(e.position) AS last, count(*) AS turns, -1 AS covered
  UNION ALL
  MATCH (c:Claim {space: $space, predicate: $summary}) WHERE c.record_from <= $revision < c.record_to
  RETURN c.summarised AS thread, -1 AS last, 0 AS turns, c.covered AS covered
}
WITH thread, max(last) - max(covered) AS unread, max(turns) AS turns WHERE unread >= $least AND turns >= $least
RETURN thread ORDER BY thread LIMIT $limit
