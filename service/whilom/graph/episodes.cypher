// name: find_live
UNWIND $rows AS live
MATCH (e:Episode {live: live})
WITH e {.id, .uid, .digest, .thread, .position, .sequence, .body,
  jobs: COLLECT { MATCH (e)-[:HAS]->(:Passage)<-[:READS]-(j:Job) RETURN DISTINCT j.id AS id ORDER BY id }} AS row
RETURN collect(row) AS rows

// name: documents
UNWIND $rows AS document
MATCH (e:Episode {document: document}) WHERE e.live IS NOT NULL RETURN collect(e {.digest, .id}) AS rows

// name: mailed_in
UNWIND $rows AS row
MATCH (e:Episode) WHERE e.thread_uid = row.thread_uid AND e.position >= 0 AND e.live IS NOT NULL AND e.is_mailed
RETURN collect(e {.id, .thread}) AS rows

// name: thread_tail
// What was retracted keeps its place.
MATCH (e:Episode) WHERE e.thread_uid = $thread_uid AND e.position >= 0 AND (e.live IS NOT NULL
  OR NOT EXISTS { MATCH (later:Episode) WHERE later.uid STARTS WITH e.key + '@' AND later.record_from > e.record_from })
WITH e ORDER BY e.position DESC LIMIT $count
RETURN e.id AS id, e.digest AS digest, e.length AS length, e.position AS position ORDER BY e.position

// name: next_positions
UNWIND $rows AS row
CALL (row) {
  MATCH (e:Episode) WHERE e.thread_uid = row.thread_uid AND e.position >= 0
  RETURN e.position + 1 AS position ORDER BY e.position DESC LIMIT 1
}
RETURN collect({thread: row.thread, position: position}) AS rows

// name: close
UNWIND $rows AS live
MATCH (e:Episode {live: live})
SET e.record_to = $revision, e.closed_in = e.space REMOVE e.live
WITH e
CALL (e) { MATCH (e)-[:HAS]->(p:Passage) SET p.record_to = $revision }
// A job that awaits a batch may now have nothing left to read.
CALL (e) {
  MATCH (e)-[:HAS]->(:Passage)<-[:READS]-(j:Job {state: 'awaiting_batch'}) SET j.state = 'queued', j.due = timestamp()
}
RETURN e.commitment AS commitment,
  COLLECT { MATCH (e)-[:HAS]->()<-[:QUOTES]-(c) WHERE c.live IS NOT NULL RETURN c.uid } AS refs

// name: create
UNWIND $rows AS row
CREATE (e:Episode)
SET e = row.episode, e.space = $space, e.record_from = $revision, e.record_to = $open
WITH e, row
UNWIND row.passages AS properties
CREATE (e)-[:HAS]->(p:Passage)
SET p = properties, p.space = $space, p.version = e.uid, p.said_at = e.said_at, p.told_at = e.told_at, p.speaker = e.speaker,
  p.thread = e.thread, p.tags = e.tags, p.record_from = $revision, p.record_to = $open

// name: link
UNWIND $rows AS row
MATCH (earlier:Passage {uid: row[0]}), (later:Passage {uid: row[1]})
MERGE (earlier)-[:NEXT]->(later)

// name: passages_before
UNWIND $rows AS row
CALL (row) {
  MATCH (e:Episode) WHERE e.thread_uid = row.thread_uid AND e.position < row.position AND e.live IS NOT NULL AND NOT e.is_mailed
  WITH e ORDER BY e.position DESC LIMIT $count
  MATCH (e)-[:HAS]->(p:Passage)
  RETURN e, p ORDER BY e.position DESC, p.offset DESC LIMIT $count
}
RETURN row.index AS index, <<passage>> AS passage ORDER BY e.position, p.offset

// name: passage_after
UNWIND $rows AS row
CALL (row) {
  MATCH (e:Episode) WHERE e.thread_uid = row.thread_uid AND e.position > row.position AND e.live IS NOT NULL AND NOT e.is_mailed
  WITH e ORDER BY e.position LIMIT 1
  MATCH (e)-[:HAS]->(p:Passage)
  RETURN p ORDER BY p.offset LIMIT 1
}
RETURN row.index AS index, p.id AS id

// name: set_vectors
UNWIND $rows AS row
MATCH (p:Passage {uid: row.uid})
CALL db.create.setNodeVectorProperty(p, 'vector', toFloatList(row.vector))

// name: page
MATCH (e:Episode)
WHERE e.space = $space AND e.sequence > $after
  AND (e.record_from <= $revision < e.record_to OR e.uid IN $revived) AND e.told_at <= datetime($said_by)
  AND ($thread = '' OR e.thread = $thread)
  AND e.said_at <= datetime($until) AND ($past_events OR e.said_at >= datetime($since))
  AND all(tag IN $tags WHERE tag IN e.tags)
RETURN e.uid AS uid, e.sequence AS sequence, e.bytes AS bytes ORDER BY e.sequence LIMIT $limit

// name: load
UNWIND $rows AS uid
MATCH (e:Episode {uid: uid})
RETURN e.body AS body, e.text AS text, e.quoted AS quoted, e.sections AS sections ORDER BY e.sequence

// name: likest_passages
UNWIND $rows AS row
RETURN collect(COLLECT {
  MATCH (sought:Episode {uid: row.episode})-[:HAS]->(p:Passage) WHERE NOT coalesce(p.is_quoted, false)
  RETURN [p.id, p.text] ORDER BY size([term IN row.terms WHERE p.terms + ' ' CONTAINS term + ' ']) DESC, p.offset LIMIT 1
}) AS found
