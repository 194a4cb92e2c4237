image: {repository: registry.example/whilom}
neo4j: {uri: "bolt://neo4j:7687", passwordSecret: {name: neo4j}}
auth: {adminKeySecret: {name: whilom}}
