apiVersion: v1
kind: Service
metadata:
  name: {{ include "whilom.name" . }}
  labels:
    {{- include "whilom.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "whilom.selector" . | nindent 4 }}
    app.kubernetes.io/component: api
  ports:
    - name: grpc
      port: {{ .Values.service.port }}
      targetPort: grpc
      appProtocol: {{ ternary "grpc" "tls" (empty .Values.tls.secretName) }}
---
# The Service above gives a connection, and so all of a client's calls, to one pod. This one's name resolves to every
# ready pod, for clients that balance each call.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "whilom.name" . }}-headless
  labels:
    {{- include "whilom.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector:
    {{- include "whilom.selector" . | nindent 4 }}
    app.kubernetes.io/component: api
  ports:
    - {name: grpc, port: 7420, targetPort: grpc}
