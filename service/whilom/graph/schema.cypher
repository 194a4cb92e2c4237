// The schema, as the steps that build it. A released step never changes: add the next one.
// Each statement can be run twice, since a migration may be cut short.

// name: server_version
CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions[0] AS version

// name: read_store
MATCH (store:Store {name: 'whilom'}) RETURN store.version AS version, store.embedder AS embedder

// name: create_lock
CREATE CONSTRAINT whilom_migration IF NOT EXISTS FOR (n:Migration) REQUIRE n.name IS UNIQUE

// name: lock
// The constraint keeps the name locked until the transaction ends, and no node is left.
MERGE (n:Migration {name: 'whilom'}) DELETE n

// name: record_version
MERGE (store:Store {name: 'whilom'})
SET store.version = CASE WHEN store.version > $version THEN store.version ELSE $version END

// name: erasure_secret
// The first SET takes the lock, so replicas that start together agree.
MATCH (store:Store {name: 'whilom'})
SET store.lock = true REMOVE store.lock
SET store.erasure_secret = coalesce(store.erasure_secret, $new)
RETURN store.erasure_secret AS secret

// name: await_indexes
CALL db.awaitIndexes(3600)

// name: migration_1
// The vector indexes are not quantised. With the default, a filtered search of an index that has had deletions can
// fail inside Lucene ("Index 33554431 out of bounds"), for every space, until its segments are merged.
CREATE CONSTRAINT whilom_store IF NOT EXISTS FOR (n:Store) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT whilom_space IF NOT EXISTS FOR (n:Space) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT whilom_space_key IF NOT EXISTS FOR (n:Space) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT whilom_thing IF NOT EXISTS FOR (n:Thing) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_slot IF NOT EXISTS FOR (n:Slot) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_statement IF NOT EXISTS FOR (n:Statement) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_fact IF NOT EXISTS FOR (n:Fact) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_claim IF NOT EXISTS FOR (n:Claim) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_claim_live IF NOT EXISTS FOR (n:Claim) REQUIRE n.live IS UNIQUE;
CREATE CONSTRAINT whilom_episode_live IF NOT EXISTS FOR (n:Episode) REQUIRE n.live IS UNIQUE;
CREATE CONSTRAINT whilom_passage IF NOT EXISTS FOR (n:Passage) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_job IF NOT EXISTS FOR (n:Job) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_reading IF NOT EXISTS FOR (n:Reading) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_episode IF NOT EXISTS FOR (n:Episode) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_usage IF NOT EXISTS FOR (n:Usage) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_tombstone IF NOT EXISTS FOR (n:Tombstone) REQUIRE n.uid IS UNIQUE;
CREATE CONSTRAINT whilom_api_key IF NOT EXISTS FOR (n:ApiKey) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT whilom_template IF NOT EXISTS FOR (n:SpaceTemplate) REQUIRE n.prefix IS UNIQUE;
CREATE INDEX whilom_episode_added IF NOT EXISTS FOR (n:Episode) ON (n.space, n.record_from);
CREATE INDEX whilom_episode_closed IF NOT EXISTS FOR (n:Episode) ON (n.closed_in, n.record_to);
CREATE INDEX whilom_episode_told IF NOT EXISTS FOR (n:Episode) ON (n.space, n.told_at);
CREATE INDEX whilom_episode_carrier IF NOT EXISTS FOR (n:Episode) ON n.carrier;
CREATE INDEX whilom_episode_document IF NOT EXISTS FOR (n:Episode) ON n.document;
CREATE INDEX whilom_claim_added IF NOT EXISTS FOR (n:Claim) ON (n.space, n.record_from);
CREATE INDEX whilom_claim_closed IF NOT EXISTS FOR (n:Claim) ON (n.closed_in, n.record_to);
CREATE INDEX whilom_claim_amendment IF NOT EXISTS FOR (n:Claim) ON n.amends_in;
CREATE INDEX whilom_claim_source IF NOT EXISTS FOR (n:Claim) ON n.source;
CREATE INDEX whilom_claim_shelf IF NOT EXISTS FOR (n:Claim) ON (n.shelf, n.record_to);
CREATE INDEX whilom_space_unsettled IF NOT EXISTS FOR (n:Space) ON n.consolidate_at;
CREATE INDEX whilom_revision IF NOT EXISTS FOR (n:Revision) ON (n.space, n.number);
CREATE INDEX whilom_revision_time IF NOT EXISTS FOR (n:Revision) ON (n.space, n.time);
CREATE INDEX whilom_revision_request IF NOT EXISTS FOR (n:Revision) ON n.request;
CREATE INDEX whilom_erasure IF NOT EXISTS FOR (n:Erasure) ON (n.space, n.revision);
CREATE INDEX whilom_ontology IF NOT EXISTS FOR (n:Ontology) ON n.space;
CREATE INDEX whilom_episode_order IF NOT EXISTS FOR (n:Episode) ON (n.space, n.sequence);
CREATE INDEX whilom_episode_thread IF NOT EXISTS FOR (n:Episode) ON (n.thread_uid, n.position);
CREATE INDEX whilom_claim_predicate IF NOT EXISTS FOR (n:Claim) ON (n.space, n.predicate);
CREATE INDEX whilom_name IF NOT EXISTS FOR (n:Name) ON n.lookup;
CREATE INDEX whilom_fact_order IF NOT EXISTS FOR (n:Fact) ON (n.space, n.order);
CREATE INDEX whilom_fact_slot IF NOT EXISTS FOR (n:Fact) ON (n.slot, n.valid_to, n.order);
CREATE INDEX whilom_job_due IF NOT EXISTS FOR (n:Job) ON (n.stage, n.due);
CREATE INDEX whilom_job_place IF NOT EXISTS FOR (n:Job) ON n.place;
CREATE INDEX whilom_job_state IF NOT EXISTS FOR (n:Job) ON (n.space, n.state);
CREATE INDEX whilom_job_trouble IF NOT EXISTS FOR (n:Job) ON n.state;
CREATE INDEX whilom_job_principal IF NOT EXISTS FOR (n:Job) ON (n.principal, n.state);
CREATE FULLTEXT INDEX whilom_passage_terms IF NOT EXISTS FOR (n:Passage) ON EACH [n.terms, n.names, n.subjects]
  OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE FULLTEXT INDEX whilom_statement_terms IF NOT EXISTS FOR (n:Statement) ON EACH [n.terms]
  OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};
CREATE VECTOR INDEX whilom_passage_vector IF NOT EXISTS FOR (n:Passage) ON n.vector
  WITH [n.space, n.record_from, n.record_to, n.said_at]
  OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.type`: 'NONE'}};
CREATE VECTOR INDEX whilom_statement_vector IF NOT EXISTS FOR (n:Statement) ON n.vector
  WITH [n.space, n.record_from, n.valid_from, n.valid_to]
  OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine', `vector.quantization.type`: 'NONE'}}
