// name: set
MERGE (t:SpaceTemplate {prefix: $prefix}) SET t.body = $body

// name: delete
MATCH (t:SpaceTemplate {prefix: $prefix}) DELETE t RETURN count(*) AS deleted

// name: list
MATCH (t:SpaceTemplate) WHERE t.prefix >= $first AND any(start IN $starts WHERE t.prefix STARTS WITH start)
RETURN t.prefix AS prefix, t.body AS body ORDER BY t.prefix LIMIT $limit

// name: longest
MATCH (t:SpaceTemplate) WHERE t.prefix IN $prefixes
RETURN t.body AS body ORDER BY t.prefix DESC LIMIT 1

// name: inherited
MATCH (s:Space {key: $space}) RETURN s.inherited AS marks

// name: set_inherited
MATCH (s:Space {key: $space}) SET s.inherited = $marks
