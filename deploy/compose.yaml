# Whilom beside a Neo4j of its own, which Neo4j Browser can open at http://localhost:7474.
#   NEO4J_PASSWORD=... docker compose -f deploy/compose.yaml up
services:
  neo4j:
    image: neo4j:2026.08.1-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD}
      # Left alone, Neo4j broadcasts on the local network and reports usage.
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["neo4j:/data"]
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 5s
      retries: 30
  whilom:
    build: {context: .., dockerfile: deploy/Dockerfile}
    environment:
      WHILOM_NEO4J_URI: bolt://neo4j:7687
      WHILOM_NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      WHILOM_LLM_MODEL: ${WHILOM_LLM_MODEL:-}
      WHILOM_LLM_BASE_URL: ${WHILOM_LLM_BASE_URL:-}
      WHILOM_LLM_API_KEY: ${WHILOM_LLM_API_KEY:-}
    ports: ["127.0.0.1:7420:7420"]
    volumes: ["whilom:/var/lib/whilom"]
    depends_on:
      neo4j: {condition: service_healthy}
volumes:
  neo4j:
  whilom:
