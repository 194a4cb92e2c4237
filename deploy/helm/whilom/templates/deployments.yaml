{{- include "whilom.validate" . }}
{{- range $role := list "api" "worker" }}
{{- $own := index $.Values $role }}
{{- $hasTls := and (eq $role "api") $.Values.tls.secretName }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "whilom.name" $ }}-{{ $role }}
  labels:
    {{- include "whilom.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $role }}
spec:
  {{- if not $own.autoscaling.enabled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  selector:
    matchLabels:
      {{- include "whilom.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $role }}
  template:
    metadata:
      labels:
        {{- include "whilom.labels" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $role }}
        {{- with $own.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations: {{ toJson $own.podAnnotations }}
    spec:
      # A Service named whilom-data would otherwise put variables that start like Whilom's settings in every pod.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: {{ add $.Values.drainSeconds 15 }}
      securityContext: {{ toJson $.Values.podSecurityContext }}
      {{- with $.Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      nodeSelector: {{ toJson $own.nodeSelector }}
      tolerations: {{ toJson $own.tolerations }}
      affinity: {{ toJson $own.affinity }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "whilom.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $role }}
      containers:
        - name: whilom
          image: "{{ required "set image.repository" $.Values.image.repository }}:{{ $.Values.image.tag | default $.Chart.AppVersion }}"
          imagePullPolicy: {{ $.Values.image.pullPolicy }}
          args: [serve]
          env:
            {{- include "whilom.environment" (dict "root" $ "role" $role) | trim | nindent 12 }}
          ports:
            - {name: monitor, containerPort: 7421}
            {{- if eq $role "api" }}
            - {name: grpc, containerPort: 7420}
            {{- end }}
          # Plain HTTP, since the kubelet's gRPC probe cannot use TLS. The port opens after any migration.
          startupProbe:
            httpGet: {path: /livez, port: monitor}
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 300
          # It does not depend on Neo4j, whose outage no restart would mend.
          livenessProbe:
            httpGet: {path: /livez, port: monitor}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: monitor}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 3
          {{- if eq $role "api" }}
          # New connections still arrive until every node has heard that this pod is going.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
          resources: {{ toJson $own.resources }}
          securityContext: {{ toJson $.Values.securityContext }}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
            {{- if $hasTls }}
            - {name: tls, mountPath: /etc/whilom/tls, readOnly: true}
            {{- end }}
            {{- with $.Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: scratch
          emptyDir: {sizeLimit: {{ quote $own.scratchSize }}}
        {{- if $hasTls }}
        - name: tls
          projected:
            defaultMode: 288  # 0440
            sources:
              - secret:
                  name: {{ quote $.Values.tls.secretName }}
                  items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]
              {{- if $.Values.tls.clientCaSecret.name }}
              - secret:
                  name: {{ quote $.Values.tls.clientCaSecret.name }}
                  items: [{key: {{ quote $.Values.tls.clientCaSecret.key }}, path: clients.crt}]
              {{- end }}
        {{- end }}
        {{- with $.Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
{{- end }}
