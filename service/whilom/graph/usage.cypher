// A space's tokens by month. Unlike its jobs' counts, they outlast an erasure.

// name: add
MERGE (u:Usage {uid: $uid}) ON CREATE SET u.tokens = 0
SET u.tokens = u.tokens + $tokens

// name: read
MATCH (u:Usage {uid: $uid}) RETURN u.tokens AS tokens
