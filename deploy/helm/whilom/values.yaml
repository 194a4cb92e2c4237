# No secret goes in these values. Each `...Secret` names a key of a Secret that exists already.

image:
  # Required. Build deploy/Dockerfile, and push it to your own registry.
  repository: ""
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

neo4j:
  # Required: bolt://HOST:7687 for one server, or neo4j://HOST:7687 for a cluster; with +s for TLS.
  uri: ""
  user: neo4j
  database: neo4j
  # Required.
  passwordSecret: {name: "", key: password}

# The chart does not render without an admin key, an issuer, tls.clientCaSecret or allowUnauthenticated.
auth:
  adminKeySecret: {name: "", key: admin-key}
  jwt: {issuer: "", audience: "", jwksUrl: ""}
  allowUnauthenticated: false

tls:
  # A Secret of type kubernetes.io/tls, such as cert-manager makes.
  secretName: ""
  # Callers must then show a certificate from this authority.
  clientCaSecret: {name: "", key: ca.crt}

# Any other variable, for both roles, such as `WHILOM_LLM_MODEL: gpt-4.1-mini`. A map or list is passed as JSON.
env: {}
# The same, from Secrets: `WHILOM_LLM_API_KEY: {name: openai, key: key}`.
secretEnv: {}

# How long a pod may take to finish its calls and jobs. Its grace period is 15 seconds longer.
drainSeconds: 20

api:
  replicas: 2
  resources:
    requests: {cpu: 500m, memory: 768Mi}
    limits: {memory: 2Gi}
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 10, cpuPercent: 70, metrics: []}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  # Of /tmp, where uploads are kept while they are read.
  scratchSize: 12Gi
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

worker:
  replicas: 1
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {memory: 2Gi}
  # A worker that waits on an LLM uses little CPU. Any `metrics`, such as the queue's age, replace cpuPercent.
  autoscaling: {enabled: false, minReplicas: 1, maxReplicas: 10, cpuPercent: 70, metrics: []}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  scratchSize: 1Gi
  podAnnotations: {}
  podLabels: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

service:
  type: ClusterIP
  port: 7420
  annotations: {}

# Both need the Prometheus Operator. Give them the labels that your Prometheus selects by.
podMonitor: {enabled: false, interval: 30s, labels: {}}
prometheusRule: {enabled: false, labels: {}}

podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}

# For both roles, such as a private authority's certificate for SSL_CERT_FILE.
extraVolumes: []
extraVolumeMounts: []
