// name: record
MATCH (s:Space {key: $space})
SET s.written = $revision.number, s.touched = $now
CREATE (r:Revision) SET r = $revision, r.space = $space, r.zone = s.zone

// name: unpublished_of
MATCH (s:Space {key: $space}) WHERE s.revision < s.written
MATCH (r:Revision) WHERE r.space = $space AND r.number > s.revision
RETURN r.number AS number, r.inputs AS inputs, s.head AS head, s.published AS published ORDER BY number

// name: publish
// A reader can see part of a commit, so a revision's number goes out only in a later transaction.
UNWIND $rows AS row
MATCH (r:Revision {space: $space, number: row.number})
SET r.time = $time, r.hash = row.hash
WITH count(r) AS stamped
MATCH (s:Space {key: $space})
SET s.revision = $rows[-1].number, s.head = $rows[-1].hash, s.published = $time

// name: lock_if_unpublished
MATCH (s:Space {key: $space}) WHERE s.revision < s.written
SET s.lock = true REMOVE s.lock
RETURN true AS is_locked

// name: find_request
MATCH (r:Revision {request: $request}) RETURN r.request_digest AS digest, r.result AS result

// name: summaries
UNWIND $rows AS number
MATCH (r:Revision {space: $space, number: number})
RETURN collect(r {.number, .time, .zone, .action, .actor, .principal, .hash, .added, .retracted, .erased,
  .facts_added, .facts_removed, reason: CASE WHEN r.is_redacted THEN '(erased)' ELSE r.reason END}) AS rows

// name: with_action
UNWIND $rows AS number
MATCH (r:Revision {space: $space, number: number}) WHERE r.action = $action RETURN number

// name: sources
UNWIND $rows AS row
RETURN row.number AS number, COLLECT {
  CALL (row) {
    MATCH (n:Episode {space: $space, record_from: row.number}) RETURN n.id AS id
    UNION ALL
    MATCH (n:Claim {space: $space, record_from: row.number}) RETURN n.source_id AS id
    UNION ALL
    FILTER row.retracts MATCH (n:Episode {closed_in: $space, record_to: row.number}) RETURN n.id AS id
    UNION ALL
    FILTER row.retracts MATCH (n:Claim {closed_in: $space, record_to: row.number}) RETURN n.source_id AS id
  }
  RETURN DISTINCT id ORDER BY id LIMIT $most
} AS ids

// name: entries
MATCH (r:Revision) WHERE r.space = $space AND $first <= r.number <= $last
WITH r ORDER BY r.number
RETURN collect(r {.body, .time, .hash, .action, .actor, .principal, .reason, .reason_salt}) AS rows

// name: latest_by
MATCH (r:Revision) WHERE r.space = $space AND r.time <= $time
RETURN r.number AS number ORDER BY r.time DESC, r.number DESC LIMIT 1

// name: redact
UNWIND $rows AS number
MATCH (r:Revision {space: $space, number: number})
SET r.is_redacted = r.is_redacted OR r.reason <> ''
SET r.reason = '', r.reason_salt = '' REMOVE r.request, r.request_digest, r.result

// name: forget_requests
UNWIND $rows AS number
MATCH (r:Revision {space: $space, number: number}) REMOVE r.request, r.request_digest, r.result

// name: forget_results
MATCH (r:Revision) WHERE r.space = $space AND r.number > 0 AND r.result CONTAINS '"unchanged"'
WITH r WHERE any(field IN $rows WHERE r.result CONTAINS field)
REMOVE r.request, r.request_digest, r.result

// name: ontology
MATCH (o:Ontology {space: $space}) WHERE o.record_from <= $revision < o.record_to RETURN o.body AS body

// name: ontology_changes
MATCH (o:Ontology {space: $space}) RETURN o.record_from AS revision

// name: set_ontology
OPTIONAL MATCH (old:Ontology {space: $space, record_to: $open})
SET old.record_to = $revision
CREATE (:Ontology {space: $space, body: $body, salt: $salt, commitment: $commitment, record_from: $revision, record_to: $open})
RETURN old.commitment AS closed
