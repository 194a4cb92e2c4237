{{- range $role := list "api" "worker" }}
{{- $own := index $.Values $role }}
{{- if $own.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "whilom.name" $ }}-{{ $role }}
  labels:
    {{- include "whilom.labels" $ | nindent 4 }}
spec:
  maxUnavailable: {{ toJson $own.disruptionBudget.maxUnavailable }}
  # No pod is ready while Neo4j is down, which must not stop a node from being drained.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "whilom.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
{{- end }}
{{- if $own.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ include "whilom.name" $ }}-{{ $role }}
  labels:
    {{- include "whilom.labels" $ | nindent 4 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "whilom.name" $ }}-{{ $role }}}
  minReplicas: {{ $own.autoscaling.minReplicas }}
  maxReplicas: {{ $own.autoscaling.maxReplicas }}
  metrics:
    {{- with $own.autoscaling.metrics }}
    {{- toYaml . | nindent 4 }}
    {{- else }}
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $own.autoscaling.cpuPercent }}}
    {{- end }}
{{- end }}
{{- end }}
