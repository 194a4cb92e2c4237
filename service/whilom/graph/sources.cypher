// Finding episodes and claims, in all their versions, by what callers know of them.

// name: episodes_by_key
UNWIND $rows AS key
MATCH (n:Episode) WHERE n.uid STARTS WITH key + '@'
RETURN collect(<<source_version>>) AS rows

// name: claims_by_key
UNWIND $rows AS key
CALL (key) {
  MATCH (n:Claim) WHERE n.uid STARTS WITH key + '@' RETURN n
  UNION
  MATCH (n:Claim {source: key}) RETURN n
}
RETURN collect(<<source_version>>) AS rows

// name: by_thread
UNWIND $rows AS thread_uid
MATCH (n:Episode) WHERE n.thread_uid = thread_uid AND n.position >= 0
RETURN collect(<<source_version>>) AS rows

// name: carried_by
UNWIND $rows AS carrier
MATCH (n:Episode {carrier: carrier}) RETURN collect(DISTINCT n {.id}) AS rows

// name: all_versions
CALL () {
  MATCH (n:Episode) WHERE n.uid STARTS WITH $space + ':' RETURN n
  UNION ALL
  MATCH (n:Claim) WHERE n.uid STARTS WITH $space + ':' RETURN n
}
RETURN collect(<<source_version>>) AS rows

// name: all_live_episodes
MATCH (n:Episode) WHERE n.live STARTS WITH $space + ':' AND NOT n.id IN $except_ids AND NOT <<will_be_read>>
RETURN n.uid AS uid ORDER BY n.thread_uid, n.sequence

// name: live_episodes
MATCH (n:Episode) WHERE n.uid IN $uids AND NOT n.id IN $except_ids AND NOT <<will_be_read>>
RETURN n.uid AS uid ORDER BY n.thread_uid, n.sequence

// name: spoken_by
MATCH (n:Episode) WHERE n.uid STARTS WITH $space + ':' AND n.speaker_id IN $handles
RETURN DISTINCT n.id AS id, n.speaker AS speaker

// name: expired
// An episode goes when its latest-said version is old enough.
MATCH (n:Episode) WHERE n.space = $space AND n.told_at < $before
  AND NOT EXISTS { MATCH (other:Episode) WHERE other.uid STARTS WITH n.key + '@' AND other.told_at >= $before }
RETURN DISTINCT n.id AS id LIMIT $limit

// name: live_twins
// A restored episode has new passages with the old text.
UNWIND $rows AS uid
MATCH (old:Episode)-[:HAS]->(p:Passage {uid: uid})
MATCH (sought:Episode {live: old.key, digest: old.digest})-[:HAS]->(twin:Passage {offset: p.offset})
RETURN p.id AS id, twin.id AS twin

// name: tombstones
UNWIND $rows AS uid
MATCH (t:Tombstone {uid: uid}) RETURN collect(t {.uid}) AS rows

// name: add_tombstones
UNWIND $rows AS uid
MERGE (:Tombstone {uid: uid})

// name: revived_episodes
MATCH (old:Episode {closed_in: $space})
<<latest_said_by>>
WHERE EXISTS { MATCH (live:Episode) WHERE <<replaces_later>> }
RETURN old.uid AS uid

// name: revived_claims
MATCH (old:Claim {closed_in: $space, passage: ''})
<<latest_said_by>>
WHERE EXISTS { MATCH (live:Claim) WHERE <<replaces_later>> }
RETURN old.uid AS uid

// name: bodies_holding
// An episode's body is all but its text.
CALL () {
  MATCH (n:Episode) WHERE n.uid STARTS WITH $space + ':' RETURN n.id AS id, n.body AS body
  UNION ALL
  MATCH (n:Claim) WHERE n.uid STARTS WITH $space + ':' RETURN n.source_id AS id, n.body AS body
}
WITH id, body WHERE any(text IN $rows WHERE toLower(body) CONTAINS toLower(text))
RETURN id, body
