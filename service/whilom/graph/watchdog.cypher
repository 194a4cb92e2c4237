// Transactions say in their metadata which process they are of, and how long it may be silent.

// name: terminate_numbered
SHOW TRANSACTIONS YIELD transactionId AS id, metaData
WHERE metaData.whilom_process = $process AND metaData.whilom_number IN $numbers
TERMINATE TRANSACTIONS id YIELD message
RETURN count(message) AS terminated

// name: silent_processes
// A process that only reads keeps no pulse. A pulse has no number.
// While Neo4j is still answering one, the delay is not its process's.
SHOW TRANSACTIONS YIELD metaData, elapsedTime, currentQuery
WHERE metaData.whilom_process <> $process
RETURN metaData.whilom_process AS process, true IN collect(metaData.whilom_writes)
  AND min(CASE WHEN metaData.whilom_number IS NULL AND currentQuery <> '' THEN 0 ELSE elapsedTime.milliseconds END)
    > 1000 * max(metaData.whilom_patience) AS is_silent

// name: terminate_processes
SHOW TRANSACTIONS YIELD transactionId AS id, metaData
WHERE metaData.whilom_process IN $processes
TERMINATE TRANSACTIONS id YIELD message
RETURN count(message) AS terminated

// name: members
// With the driver's own context. Without it, a lone server gives its advertised address, which may be another's.
CALL dbms.routing.getRoutingTable($context, $database) YIELD servers
UNWIND servers AS server
UNWIND server.addresses AS address
RETURN DISTINCT address
