# Whilom beside a Neo4j of its own, which Neo4j Browser can open at http://localhost:7474.
#   export NEO4J_PASSWORD=$(openssl rand -hex 16) WHILOM_ADMIN_KEY=$(openssl rand -hex 32)    # keep both
#   docker compose -f deploy/compose.yaml up --wait
name: whilom

x-settings: &settings
  WHILOM_NEO4J_URI: bolt://neo4j:7687
  WHILOM_NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 characters or more}
  WHILOM_ERASURE_SECRET: ${WHILOM_ERASURE_SECRET:-}
  WHILOM_LLM_MODEL: ${WHILOM_LLM_MODEL:-}
  WHILOM_LLM_BASE_URL: ${WHILOM_LLM_BASE_URL:-}
  WHILOM_LLM_API_KEY: ${WHILOM_LLM_API_KEY:-}

# The image has the health check.
x-whilom: &whilom
  build: {context: .., dockerfile: deploy/Dockerfile}
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Longer than the drain, which is 20 seconds.
  stop_grace_period: 30s
  depends_on:
    neo4j: {condition: service_healthy}

services:
  neo4j:
    image: neo4j:2026.08.1-community
    restart: unless-stopped
    stop_grace_period: 2m
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?set NEO4J_PASSWORD to 8 characters or more}
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      # Left alone, Neo4j broadcasts on the local network and reports usage.
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["neo4j:/data"]
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://localhost:7474"]
      interval: 5s
      start_period: 5m

  api:
    <<: *whilom
    environment:
      <<: *settings
      WHILOM_ROLE: api
      WHILOM_ADMIN_KEY: ${WHILOM_ADMIN_KEY:?set WHILOM_ADMIN_KEY to 32 characters or more}
    ports: ["127.0.0.1:7420:7420", "127.0.0.1:7421:7421"]

  # For more, add `--scale worker=3`.
  worker:
    <<: *whilom
    environment:
      <<: *settings
      WHILOM_ROLE: worker

volumes:
  neo4j:
