# Every branch of the templates that least-values.yaml does not take.
image: {repository: registry.example/whilom, tag: "1.2", pullSecrets: [registry]}
neo4j: {uri: "neo4j+s://neo4j:7687", passwordSecret: {name: neo4j}}
auth:
  adminKeySecret: {name: whilom}
  jwt: {issuer: "https://issuer.example", audience: whilom, jwksUrl: "https://issuer.example/keys"}
tls: {secretName: whilom-tls, clientCaSecret: {name: callers}}
env:
  WHILOM_LLM_MODEL: a-model
  WHILOM_LLM_OPTIONS: {temperature: 0}
  WHILOM_MAX_REQUEST_BYTES: 33554432
  WHILOM_RECALL_FLOOR: 0
  SSL_CERT_FILE: /etc/authority/ca.crt
secretEnv:
  WHILOM_LLM_API_KEY: {name: llm, key: key}
drainSeconds: 120
api:
  autoscaling: {enabled: true}
  disruptionBudget: {maxUnavailable: 25%}
  podLabels: {team: agents}
  podAnnotations: {owner: agents}
  nodeSelector: {pool: general}
  tolerations: [{key: spot, operator: Exists}]
worker:
  disruptionBudget: {enabled: false}
  autoscaling:
    enabled: true
    metrics:
      - type: External
        external: {metric: {name: whilom_queue_age_seconds}, target: {type: Value, value: "60"}}
service: {type: LoadBalancer, port: 443, annotations: {internal: "true"}}
podMonitor: {enabled: true, labels: {release: prometheus}}
prometheusRule: {enabled: true, labels: {release: prometheus}}
extraVolumes: [{name: authority, configMap: {name: authority}}]
extraVolumeMounts: [{name: authority, mountPath: /etc/authority}]
