// Memos, and what any claim rests on.

// name: at_places
// The index passes over the earlier versions of a memo that is often changed.
UNWIND $rows AS shelf
MATCH (c:Claim) WHERE c.shelf = shelf AND c.record_to > $revision AND c.record_from <= $revision
RETURN collect(<<claim>>) AS rows

// name: versions
MATCH (c:Claim) WHERE c.uid STARTS WITH $key + '@' AND c.record_from <= $latest
WITH c ORDER BY c.record_from DESC LIMIT $limit
RETURN collect(<<claim>>) AS rows

// name: resting_on
// Through any number of others, and in all their versions.
UNWIND $rows AS uid
CALL (uid) { MATCH (n:Episode {uid: uid}) RETURN n UNION ALL MATCH (n:Claim {uid: uid}) RETURN n }
MATCH (n)<-[:RESTS_ON*1..]-(c:Claim)
WITH DISTINCT c
RETURN collect(<<claim>>) AS rows

// name: undermined
MATCH (e:Episode {closed_in: $space, record_to: $revision})<-[:RESTS_ON*1..]-(c)
USING INDEX SEEK e:Episode(closed_in, record_to)
WITH DISTINCT c WHERE c.live IS NOT NULL AND c.predicate IN $derived
RETURN collect(c {ref: c.uid}) AS rows

// name: live_grounds
UNWIND $rows AS uid
CALL (uid) { MATCH (n:Episode {uid: uid}) RETURN n UNION ALL MATCH (n:Claim {uid: uid}) RETURN n }
FILTER n.live IS NOT NULL
RETURN collect(n {.uid}) AS rows

// name: cited
// The latest said first.
MATCH (sought:Fact {uid: $uid})-[link:CITES]->(c:Claim) WHERE link.record_from <= $revision < link.record_to
WITH c, EXISTS { MATCH (c)<-[:RESTS_ON]-(heard:Claim {is_pinned: true}) WHERE heard.live IS NOT NULL } AS is_pinned
ORDER BY is_pinned AND $pinned_first DESC, c.said_at DESC, c.position DESC, c.uid DESC LIMIT $limit
RETURN c.id AS id, c.record_from AS revision

// name: live_claims
MATCH (c:Claim) WHERE c.live STARTS WITH $space + ':' AND c.passage = '' AND (c.shelf IS NULL OR c.predicate IN $kinds)
RETURN collect(c {.id, ref: c.uid}) AS rows

// name: live_episodes
MATCH (e:Episode) WHERE e.live STARTS WITH $space + ':' RETURN collect(e {.id}) AS rows

// name: changed_by
// Without what has been changed again: one with a later version, or whose version of that revision has been retracted.
RETURN COLLECT { MATCH (c:Claim {space: $space, record_from: $revision}) WHERE c.live IS NOT NULL RETURN c.uid } AS added,
  COLLECT {
    MATCH (c:Claim {closed_in: $space, record_to: $revision}) WHERE c.passage = '' AND NOT c.predicate IN $derived
      AND NOT EXISTS {
        MATCH (later:Claim) WHERE later.uid STARTS WITH c.key + '@'
          AND (later.record_from > $revision OR (later.record_from = $revision AND later.live IS NULL))
      }
    RETURN c.uid
  } AS closed,
  COLLECT {
    MATCH (e:Episode {closed_in: $space, record_to: $revision})
    WHERE NOT EXISTS { MATCH (later:Episode) WHERE later.uid STARTS WITH e.key + '@' AND later.record_from > $revision }
    RETURN e.id
  } AS episodes

// name: stranded_feedback
// On an earlier version of something that this revision has stored again with the same content.
CALL () {
  MATCH (new:Episode {space: $space, record_from: $revision})
  MATCH (old:Episode) WHERE old.uid STARTS WITH new.key + '@' AND old.digest = new.digest RETURN old
  UNION ALL
  MATCH (new:Claim {space: $space, record_from: $revision})
  MATCH (old:Claim) WHERE old.uid STARTS WITH new.key + '@' AND old.digest = new.digest RETURN old
}
MATCH (old)<-[:RESTS_ON]-(c:Claim) WHERE c.live IS NOT NULL AND c.helped IS NOT NULL
RETURN collect(<<claim>>) AS rows

// name: count_at
MATCH (c:Claim) WHERE c.shelf = $shelf AND c.record_to > $revision RETURN count(c) AS memos
