// name: announce
MERGE (n:Erasure {space: $space, revision: $revision})

// name: announced_after
// Deleting the space erases everything.
RETURN EXISTS { MATCH (n:Erasure) WHERE n.space = $space AND n.revision > $revision }
  OR NOT EXISTS { MATCH (:Space {key: $space}) } AS found

// name: withdraw_uncommitted
// Run under the space's lock, when no erasure can be under way.
MATCH (n:Erasure) WHERE n.space = $space AND n.revision > $written DELETE n
