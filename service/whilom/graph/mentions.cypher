// Passages that may name an entity. `order` sorts them by when they were said.

// name: by_terms
CALL () {
  UNWIND $queries AS query
  CALL db.index.fulltext.queryNodes('whilom_passage_terms', query) YIELD node AS p WHERE p.space = $space
  RETURN p
  UNION
  MATCH (p:Passage) WHERE p.uid IN $quoted RETURN p
}
<<mention_page>>

// name: by_scan
MATCH (p:Passage) WHERE p.uid STARTS WITH $space + ':'
<<mention_page>>
