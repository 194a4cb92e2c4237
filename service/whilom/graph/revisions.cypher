// name: record
MATCH (s:Space {key: $space})
SET s.written = $number
CREATE (:Revision {space: $space, number: $number, action: $action,
  request: $request, request_digest: $request_digest, result: $result})

// name: publish
// A reader can see part of a commit, so a revision's number goes out only in a later transaction.
// Times rise strictly, even if the clock is set back.
MATCH (s:Space {key: $space}) WHERE s.revision < s.written
WITH s, CASE WHEN s.published >= $now THEN s.published + duration({microseconds: 1}) ELSE $now END AS time
MATCH (r:Revision) WHERE r.space = $space AND r.number > s.revision
SET r.time = time
WITH DISTINCT s, time
SET s.revision = s.written, s.published = time

// name: unpublished
MATCH (s:Space) WHERE s.revision < s.written RETURN s.key AS key

// name: is_unpublished
MATCH (s:Space {key: $space}) RETURN s.revision < s.written AS unpublished

// name: find_request
MATCH (r:Revision {request: $request}) RETURN r.request_digest AS digest, r.result AS result

// name: time_of
MATCH (r:Revision {space: $space, number: $number}) RETURN r.time AS time

// name: latest_by
MATCH (r:Revision) WHERE r.space = $space AND r.time <= $time
RETURN r.number AS number ORDER BY r.time DESC, r.number DESC LIMIT 1

// name: ontology
MATCH (o:Ontology {space: $space}) WHERE o.record_from <= $revision < o.record_to RETURN o.body AS body

// name: set_ontology
OPTIONAL MATCH (old:Ontology {space: $space, record_to: $open})
SET old.record_to = $revision
CREATE (:Ontology {space: $space, body: $body, record_from: $revision, record_to: $open})
