// Reads the facts of one pattern. A need is a map of role names and of things, one of which must be in such a role.

// name: of_predicate
// Facts have no index by predicate, but their claims have.
UNWIND $spellings AS spelling
MATCH (:Claim {space: $space, predicate: spelling})<-[:CITES]-(f:Fact)
WITH DISTINCT f WHERE f.predicate = $predicate AND <<wanted_fact>>
WITH f LIMIT $most + 1
<<outlines>>

// name: of_entities
// It starts from the need with the fewest facts, so a hub beside it costs nothing. Long lists are left to the caller.
UNWIND $needs AS need
CALL (need) {
  UNWIND need.things AS uid
  MATCH (t:Thing {uid: uid}) RETURN sum(COUNT { (t)<-[:ROLE]-() }) AS degree
}
WITH need ORDER BY degree LIMIT 1
UNWIND need.things AS uid
MATCH (sought:Thing {uid: uid})<-[link:ROLE]-(f:Fact) WHERE link.name IN need.roles AND f.predicate = $predicate
WITH DISTINCT f WHERE <<wanted_fact>> AND all(other IN $needs WHERE size(other.things) > 50 OR EXISTS {
  MATCH (f)-[role:ROLE]->(member:Thing) WHERE role.name IN other.roles AND member.uid IN other.things
})
WITH f LIMIT $most + 1
<<outlines>>

// name: count_with_predicate
UNWIND $spellings AS spelling
MATCH (c:Claim {space: $space, predicate: spelling}) WHERE <<visible_claim>>
WITH c LIMIT $most + 1
RETURN count(c) AS count

// name: count_mentioning
UNWIND $things AS uid
MATCH (sought:Thing {uid: uid})<-[:MENTIONS]-(c:Claim) WHERE c.predicate IN $spellings AND <<visible_claim>>
WITH c LIMIT $most + 1
RETURN count(c) AS count
