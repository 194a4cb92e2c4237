// name: announce
MERGE (n:Erasure {space: $space, revision: $revision})

// name: announced_after
MATCH (n:Erasure) WHERE n.space = $space AND n.revision > $revision RETURN n.revision AS revision LIMIT 1

// name: withdraw_uncommitted
// Run under the space's lock, when no erasure can be under way.
MATCH (n:Erasure) WHERE n.space = $space AND n.revision > $written DELETE n
