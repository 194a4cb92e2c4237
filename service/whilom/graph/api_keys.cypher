// name: create
CREATE (k:ApiKey) SET k = $key

// name: find
MATCH (k:ApiKey {id: $id}) RETURN k {.*} AS key

// name: list
MATCH (k:ApiKey) WHERE k.id > $after RETURN k {.*} AS key ORDER BY k.id LIMIT $limit

// name: revoke
MATCH (k:ApiKey {id: $id})
SET k.revoked = coalesce(k.revoked, $now), k.revoker = coalesce(k.revoker, $revoker)
RETURN k {.*} AS key
