// The durable queue. A job that is ready has a `place` in line: its stage, whether it is live, and its uid.
// `due` is when a job joins the line, in milliseconds on the database's clock, so that replicas agree. For a running
// job that is when its lease runs out, and for one in line it is never; a settled job has none.

// name: create
UNWIND $rows AS row
CREATE (j:Job {uid: row.uid, id: row.id, space: $space, revision: $revision, episodes: row.episodes,
  stage: $stage, state: 'queued', kind: $kind, replaces: $replaces, principal: $principal, trace: $trace,
  place: CASE WHEN NOT $is_held THEN $stage + ':' + $kind + ':' + row.uid END,
  due: CASE WHEN NOT $is_held THEN $never END, queued_at: CASE WHEN NOT $is_held THEN timestamp() END,
  attempts: 0, reason: '', fresh: false,
  claims: 0, dropped: 0, drops: '{}', input_tokens: 0, output_tokens: 0})
WITH j, row
UNWIND range(0, size(row.passages) - 1) AS index
MATCH (p:Passage {uid: row.passages[index]})
CREATE (j)-[:READS {index: index, context: index < row.context}]->(p)

// name: lock_due
MATCH (j:Job) WHERE j.stage = $stage AND j.due <= timestamp()
WITH j ORDER BY j.due LIMIT $limit
WITH j ORDER BY j.uid
SET j.lock = true REMOVE j.lock
RETURN j.uid AS uid

// name: line_up
// A job may have changed between finding it and locking it. A lease that has run out ends here.
UNWIND $rows AS uid
MATCH (j:Job {uid: uid}) WHERE j.due <= timestamp()
SET j.queued_at = CASE j.state WHEN 'over_budget' THEN timestamp() ELSE j.queued_at END
SET j.state = 'queued', j.lease = null, j.due = $never, j.place = j.stage + ':' + j.kind + ':' + j.uid

// name: first_in_line
UNWIND $rows AS stretch
RETURN COLLECT {
  MATCH (j:Job) WHERE stretch[0] < j.place < stretch[1] AND NOT j.uid IN $passed_over
  RETURN j.place AS place ORDER BY place LIMIT $limit
} AS places

// name: any_requeued
UNWIND $rows AS uid
MATCH (j:Job {uid: uid, state: 'queued'})
RETURN j.id AS id LIMIT 1

// name: lease
// Another worker may have taken a job between finding it and locking it. That of a deleted space leaves the line.
UNWIND $rows AS uid
MATCH (j:Job {uid: uid})
WHERE CASE WHEN $is_answered THEN j.state = 'awaiting_batch' ELSE j.place STARTS WITH $stage + ':' END
REMOVE j.place
WITH j
MATCH (s:Space {key: j.space})
SET j.state = 'running', j.lease = $lease, j.due = timestamp() + $milliseconds, j.attempts = j.attempts + 1
RETURN j {.id, .attempts, .fresh, .revision, .replaces, .kind, .trace} AS job, s {.*} AS space, <<job_passages>> AS passages

// name: awaiting_batch
MATCH (j:Job) WHERE j.uid > $after AND j.uid < $space + ';' AND j.state = 'awaiting_batch'
WITH j ORDER BY j.uid LIMIT $limit
MATCH (s:Space {key: j.space})
RETURN j {.id, .attempts, .fresh, .revision, .replaces, .kind, .trace} AS job, s {.*} AS space, <<job_passages>> AS passages
ORDER BY j.uid

// name: lock
UNWIND $rows AS row
MATCH (j:Job {uid: row.uid}) SET j.lock = true REMOVE j.lock

// name: renew
UNWIND $rows AS row
MATCH (j:Job {uid: row.uid, lease: row.lease}) SET j.due = timestamp() + $milliseconds

// name: release
// Only the holder of the lease gets a row back, which is what stops a stalled worker from committing.
UNWIND $rows AS row
MATCH (j:Job {uid: row.uid, lease: row.lease})
SET j += row.changes, j.lease = null
SET j.due = CASE row.delay WHEN 0 THEN $never ELSE timestamp() + row.delay END,
  j.place = CASE row.delay WHEN 0 THEN j.stage + ':' + j.kind + ':' + j.uid END
RETURN collect({uid: j.uid, lease: row.lease, live: COLLECT {
  MATCH (j)-[:READS {context: false}]->(p:Passage) WHERE p.record_to = $open RETURN p.id
}}) AS rows

// name: mark_read
UNWIND $rows AS uid
MATCH (p:Passage {uid: uid}) WHERE p.read_by > $revision SET p.read_by = $revision

// name: count_tokens
MATCH (j:Job {uid: $uid})
SET j.input_tokens = j.input_tokens + $input_tokens, j.output_tokens = j.output_tokens + $output_tokens

// name: cached_reading
MATCH (r:Reading {uid: $uid})
CALL (r) { MATCH (sought:Job {uid: $job})-[:READS]->(p:Passage) MERGE (r)-[:FROM]->(p) }
RETURN r.body AS body

// name: cache_reading
// It is linked to all that it read, so that it can go when any of that does. An erasure revokes the lease.
MATCH (j:Job {uid: $job, lease: $lease})
MERGE (r:Reading {uid: $uid}) SET r.body = $body
WITH j, r
MATCH (j)-[:READS]->(p:Passage)
MERGE (r)-[:FROM]->(p)
