{{/* Short enough to take a suffix and still be a DNS label. */}}
{{- define "whilom.name" -}}
{{- ternary .Release.Name (printf "%s-whilom" .Release.Name) (contains "whilom" .Release.Name) | trunc 54 | trimSuffix "-" -}}
{{- end -}}

{{- define "whilom.selector" -}}
app.kubernetes.io/name: whilom
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "whilom.labels" -}}
{{ include "whilom.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ printf "%s-%s" .Chart.Name .Chart.Version | replace "+" "_" }}
{{- end -}}
