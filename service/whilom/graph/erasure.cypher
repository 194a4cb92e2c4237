// The one exception to append-only.

// name: surroundings
// The passages that may have shared a window with one of an episode's.
UNWIND $rows AS uid
MATCH (gone:Episode {uid: uid}) WHERE gone.thread_uid IS NOT NULL AND NOT gone.is_mailed
MATCH (e:Episode)-[:HAS]->(p:Passage)
WHERE e.thread_uid = gone.thread_uid AND gone.position - $reach <= e.position <= gone.position + $reach
  AND NOT e.uid IN $rows AND NOT e.is_mailed
WITH DISTINCT e, p
RETURN <<passage>> AS passage, COLLECT { MATCH (p)<-[:QUOTES]-(c:Claim) RETURN <<claim>> } AS claims

// name: followers
// Their vectors were made with the passage before them.
UNWIND $rows AS uid
MATCH (sought:Episode {uid: uid})-[:HAS]->(:Passage)-[:NEXT]->(p:Passage)<-[:HAS]-(e:Episode) WHERE NOT e.uid IN $rows
WITH DISTINCT e, p
RETURN <<passage>> AS passage

// name: lock_jobs
UNWIND $rows AS uid
MATCH (sought:Passage {uid: uid})<-[:READS]-(j:Job)
WITH DISTINCT j
SET j.lock = true REMOVE j.lock
RETURN j.uid AS uid

// name: reset_jobs
// Revoking the lease stops a worker that holds the text from storing anything that came of it.
UNWIND $rows AS uid
MATCH (j:Job {uid: uid})
SET j.episodes = [id IN j.episodes WHERE NOT id IN $erased], j.lease = null,
  j.reason = CASE WHEN j.state IN ['failed', 'retrying', 'waiting_on_quota'] THEN 'its reason was erased' ELSE j.reason END,
  j.due = CASE j.state WHEN 'running' THEN timestamp() ELSE j.due END,
  j.state = CASE j.state WHEN 'running' THEN 'queued' ELSE j.state END
WITH j WHERE j.episodes = []
DETACH DELETE j

// name: delete_readings
UNWIND $rows AS uid
MATCH (sought:Passage {uid: uid})<-[:FROM]-(r:Reading)
WITH DISTINCT r DETACH DELETE r

// name: delete_claims
UNWIND $rows AS uid
MATCH (c:Claim {uid: uid}) DETACH DELETE c

// name: rewrite_claims
UNWIND $rows AS row
MATCH (c:Claim {uid: row.ref}) SET c.body = row.body

// name: delete_episodes
UNWIND $rows AS uid
MATCH (e:Episode {uid: uid})
CALL (e) { MATCH (e)-[:HAS]->(p:Passage) DETACH DELETE p }
DETACH DELETE e
