// name: set
MERGE (t:SpaceTemplate {prefix: $prefix})
WITH t, t.body AS previous SET t.body = $body RETURN previous

// name: delete
MATCH (t:SpaceTemplate {prefix: $prefix}) DELETE t RETURN count(*) AS deleted

// name: list
MATCH (t:SpaceTemplate) WHERE t.prefix >= $first AND any(start IN $starts WHERE t.prefix STARTS WITH start)
RETURN t.prefix AS prefix, t.body AS body ORDER BY t.prefix LIMIT $limit

// name: any_reaches
RETURN EXISTS { MATCH (t:SpaceTemplate) WHERE t.prefix STARTS WITH $prefix OR $prefix STARTS WITH t.prefix } AS found

// name: longest
MATCH (t:SpaceTemplate) WHERE t.prefix IN $prefixes
RETURN t.body AS body ORDER BY t.prefix DESC LIMIT 1

// name: inherited
MATCH (s:Space {key: $space}) RETURN s.inherited AS marks

// name: set_inherited
MATCH (s:Space {key: $space}) SET s.inherited = $marks
