// Who is named, and who speaks.

// name: named_near
// Each with the first passage that names them, or that they speak.
MATCH (e:Episode) WHERE e.thread_uid = $thread_uid AND $first <= e.position <= $last AND e.live IS NOT NULL
MATCH (e)-[:HAS]->(p:Passage)
CALL (e, p) {
  MATCH (p)<-[:QUOTES]-(c)-[m:MENTIONS]->(t)
  WHERE c.live IS NOT NULL AND t.scope IS NULL AND NOT c.predicate IN $identity
  RETURN m.name AS name, m.type AS type, t.id AS handle, false AS speaks
  UNION
  WITH e WHERE e.speaker_id IS NOT NULL
  RETURN e.speaker AS name, 'person' AS type, e.speaker_id AS handle, true AS speaks
}
WITH name, type, handle, speaks, p ORDER BY e.position, p.offset
WITH name, type, handle, speaks, head(collect(p.id)) AS passage
RETURN collect({name: name, type: type, handle: handle, speaks: speaks, passage: passage}) AS rows

// name: first_spoken
MATCH (e:Episode) WHERE e.live STARTS WITH $space + ':' AND e.speaker_id IN $rows
MATCH (e)-[:HAS]->(p:Passage)
WITH e, p ORDER BY e.told_at, e.sequence, p.offset
WITH e.speaker_id AS handle, head(collect([e.speaker, p.id])) AS first
RETURN first[0] AS name, 'person' AS type, handle, true AS speaks, first[1] AS passage

// name: passages
UNWIND $rows AS uid
MATCH (p:Passage {uid: uid})<-[:HAS]-(e:Episode)
RETURN <<passage>> AS passage
