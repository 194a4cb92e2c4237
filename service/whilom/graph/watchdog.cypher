// Transactions say in their metadata which process they are of, and how long it may be silent.

// name: terminate_numbered
SHOW TRANSACTIONS YIELD transactionId AS id, metaData
WHERE metaData.whilom_process = $process AND metaData.whilom_number IN $numbers
TERMINATE TRANSACTIONS id YIELD message
RETURN count(message) AS terminated

// name: silent_processes
SHOW TRANSACTIONS YIELD metaData, elapsedTime, activeLockCount
WHERE metaData.whilom_process <> $process
RETURN metaData.whilom_process AS process, sum(activeLockCount) > 0
  AND min(elapsedTime.milliseconds) > 1000 * max(metaData.whilom_patience) AS is_silent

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
