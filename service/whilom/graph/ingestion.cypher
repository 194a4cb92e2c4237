// The queue, as callers see it.

// name: totals
MATCH (j:Job) WHERE j.space = $space AND j.state IS NOT NULL
RETURN <<job_totals>>

// name: totals_everywhere
MATCH (j:Job) WHERE j.state IS NOT NULL
RETURN <<job_totals>>

// name: examples
UNWIND $states AS state
CALL (state) { MATCH (j:Job {space: $space, state: state}) RETURN j LIMIT $limit }
MATCH (s:Space {key: j.space})
RETURN j {.*} AS job, s.name AS space

// name: examples_everywhere
UNWIND $states AS state
CALL (state) { MATCH (j:Job {state: state}) RETURN j LIMIT $limit }
MATCH (s:Space {key: j.space})
RETURN j {.*} AS job, s.name AS space

// name: any_in_states
RETURN EXISTS { MATCH (j:Job) WHERE j.state IN $states } AS found

// name: depths
// Counted in the index of states, with no job read.
UNWIND $states AS state
RETURN state, COUNT { MATCH (j:Job {state: state}) } AS jobs

// name: longest_wait
// An imported job has no time of its own, and does not wait until its space has a name.
MATCH (j:Job) WHERE j.state IN $states
WITH j LIMIT $most
WITH j.space AS key, min(j.queued_at) AS queued_at, count(j.queued_at) < count(j) AS has_imported
MATCH (s:Space {key: key}) WHERE s.name IS NOT NULL
WITH CASE WHEN has_imported THEN s.created.epochMillis ELSE queued_at END AS since
RETURN timestamp() - min(since) AS milliseconds

// name: any_pending
RETURN EXISTS { MATCH (j:Job) WHERE j.space = $space AND j.state IN $states AND j.revision <= $revision } AS found

// name: count_up_to
MATCH (j:Job) WHERE j.space = $space AND j.state IN $states
WITH j LIMIT $most RETURN count(j) AS jobs

// name: count_of_principal_up_to
MATCH (j:Job) USING INDEX j:Job(principal, state) WHERE j.principal = $principal AND j.state IN $states
WITH j LIMIT $most RETURN count(j) AS jobs

// name: page
MATCH (j:Job) WHERE j.uid > $after AND j.uid < $space + ';'
  AND j.state IN $states AND ($episodes = [] OR any(id IN j.episodes WHERE id IN $episodes))
RETURN j {.*} AS job, $name AS space ORDER BY j.uid LIMIT $limit

// name: lock_for_retry
MATCH (j:Job) WHERE j.space = $space AND j.state IN $states
  AND ($episodes = [] OR any(id IN j.episodes WHERE id IN $episodes))
SET j.lock = true REMOVE j.lock
RETURN j.uid AS uid

// name: retry
UNWIND $rows AS uid
MATCH (j:Job {uid: uid}) WHERE j.state IN $states
SET j.fresh = j.fresh OR j.state = 'no_facts'
SET j.state = 'queued', j.reason = '', j.attempts = 0, j.queued_at = timestamp(), j.due = timestamp()
RETURN j.id AS id

// name: backlog
MATCH (j:Job) WHERE j.space = $space AND j.state IN $states AND j.revision <= $revision
MATCH (j)-[:READS {context: false}]->(p:Passage) WHERE $revision < p.record_to
RETURN j.state = 'failed' AS failed, count(DISTINCT p.version) AS episodes
