// Copies the bench's people, with all that recall reads of them. Their surnames end in "sen", and a copy's has a mark
// after that. Places, employers and pastimes are shared, so hubs grow with the space.

// name: indexes
SHOW INDEXES YIELD name, owningConstraint WHERE name STARTS WITH 'whilom_' AND owningConstraint IS NULL RETURN name

// name: drop_index
DROP INDEX $name

// name: copy
MATCH (t:Thing)-[:NAMED]->(n:Name) WHERE t.uid STARTS WITH $prefix AND t.name ENDS WITH 'sen'
WITH t, head(collect(n)) AS n
CALL (t, n) {
  UNWIND $marks AS mark
  CREATE (thing:Thing)-[:NAMED]->(name:Name)
  SET thing = t {.*, uid: t.uid + mark, id: t.id + mark, name: t.name + mark},
    name = n {.*, name: n.name + mark, lookup: n.lookup + mark}
} IN TRANSACTIONS OF 500 ROWS;

MATCH (e:Episode)-[:HAS]->(p:Passage) WHERE p.uid STARTS WITH $prefix
CALL (e, p) {
  UNWIND $marks AS mark
  CREATE (episode:Episode)-[:HAS]->(passage:Passage)
  SET episode = e {.body, .record_from, .record_to, .told_at, uid: e.uid + mark},
    passage = p {.*, uid: p.uid + mark, id: p.id + mark, thread: p.thread + mark, version: p.version + mark, vector: null,
      text: replace(p.text, 'sen ', 'sen' + mark + ' '),
      terms: trim(replace(p.terms + ' ', 'sen ', 'sen' + mark + ' ')),
      names: trim(replace(p.names + ' ', 'sen ', 'sen' + mark + ' ')),
      subjects: trim(replace(p.subjects + ' ', 'sen ', 'sen' + mark + ' '))}
  WITH passage
  CALL db.create.setNodeVectorProperty(passage, 'vector', [x IN p.vector | x + $noise * (rand() - 0.5)])
} IN TRANSACTIONS OF 200 ROWS;

MATCH (p:Passage)-[:NEXT]->(q:Passage) WHERE p.uid STARTS WITH $prefix
CALL (p, q) {
  UNWIND $marks AS mark
  MATCH (earlier:Passage {uid: p.uid + mark}), (later:Passage {uid: q.uid + mark})
  CREATE (earlier)-[:NEXT]->(later)
} IN TRANSACTIONS OF 1000 ROWS;

MATCH (s:Statement) WHERE s.uid STARTS WITH $prefix
CALL (s) {
  LET people = COLLECT { MATCH (s)<-[:OF]-()-[:ROLE]->(t) WHERE t.name ENDS WITH 'sen' RETURN s.space + 'e' + t.id }
  UNWIND $marks AS mark
  CREATE (statement:Statement)
  SET statement = s {.*, uid: s.uid + mark, id: s.id + mark, vector: null, text: replace(s.text, 'sen ', 'sen' + mark + ' '),
    terms: trim(reduce(terms = '', term IN split(s.terms, ' ') |
      terms + ' ' + term + CASE WHEN term ENDS WITH 'sen' OR term IN people THEN mark ELSE '' END))}
  CALL db.create.setNodeVectorProperty(statement, 'vector', [x IN s.vector | x + $noise * (rand() - 0.5)])
  MATCH (s)<-[:OF]-(f:Fact)-[cites:CITES]->(c:Claim)-[:QUOTES]->(p)
  MATCH (passage:Passage {uid: p.uid + mark})
  CREATE (statement)<-[:OF]-(fact:Fact)-[citing:CITES]->(claim:Claim)-[:QUOTES]->(passage)
  SET fact = f {.*, uid: f.uid + mark, id: f.id + mark, order: f.order + mark, slot: null}, citing = properties(cites),
    claim = c {.said_at, .position, passage: c.passage + mark, body: replace(c.body, 'sen ', 'sen' + mark + ' ')}
  WITH f, fact, mark
  MATCH (f)-[role:ROLE]->(t:Thing)
  MATCH (thing:Thing {uid: t.uid + CASE WHEN t.name ENDS WITH 'sen' THEN mark ELSE '' END})
  CREATE (fact)-[:ROLE {name: role.name, index: role.index}]->(thing)
} IN TRANSACTIONS OF 200 ROWS
