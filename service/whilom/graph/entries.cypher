// The inputs of revisions, whole, as the chain commits to them.

// name: episodes_added
MATCH (e:Episode) WHERE e.space = $space AND $first <= e.record_from <= $last
WITH <<episode_entry>> AS entry ORDER BY e.sequence
RETURN collect(entry) AS rows

// name: episodes
UNWIND $rows AS uid
MATCH (e:Episode {uid: uid})
WITH <<episode_entry>> AS entry ORDER BY e.sequence
RETURN collect(entry) AS rows

// name: claims_added
MATCH (c:Claim) WHERE c.space = $space AND $first <= c.record_from <= $last
RETURN collect(c {.*}) AS rows

// name: claims
UNWIND $rows AS uid
MATCH (c:Claim {uid: uid}) RETURN collect(c {.*}) AS rows

// name: claims_closed_with
UNWIND $rows AS uid
MATCH (e:Episode {uid: uid})-[:HAS]->(:Passage)<-[:QUOTES]-(c:Claim) WHERE c.record_to = e.record_to
RETURN collect(c {.*}) AS rows

// name: ontologies_added
MATCH (o:Ontology {space: $space}) WHERE $first <= o.record_from <= $last RETURN collect(o {.*}) AS rows
