// name: count
// Over all versions, which needs no node to be read.
RETURN COUNT { MATCH (p:Passage) WHERE p.uid STARTS WITH $space + ':' RETURN 1 LIMIT $most_passages } AS passages,
  <<hit_counts>> AS hits
