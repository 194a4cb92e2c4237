{{/* Refuses what would otherwise fail only in a pod, or not fail at all. */}}
{{- define "whilom.validate" -}}
{{- $auth := .Values.auth -}}
{{- if not (or $auth.adminKeySecret.name $auth.jwt.issuer .Values.tls.clientCaSecret.name $auth.allowUnauthenticated) -}}
  {{- fail "any pod could read and erase every space; set auth.adminKeySecret.name, auth.jwt.issuer or tls.clientCaSecret.name, or set auth.allowUnauthenticated=true" -}}
{{- end -}}
{{- if and (or $auth.jwt.issuer $auth.jwt.audience $auth.jwt.jwksUrl) (not (and $auth.jwt.issuer $auth.jwt.audience)) -}}
  {{- fail "JWTs need both auth.jwt.issuer and auth.jwt.audience" -}}
{{- end -}}
{{- if and .Values.tls.clientCaSecret.name (not .Values.tls.secretName) -}}
  {{- fail "tls.clientCaSecret needs tls.secretName" -}}
{{- end -}}
{{- end -}}

{{/* Takes a dict of `root` and `role`. A worker is given no credential of the API's. */}}
{{- define "whilom.environment" -}}
{{- $values := .root.Values -}}
{{- $_ := required "set neo4j.passwordSecret.name" $values.neo4j.passwordSecret.name -}}
{{- $plain := dict
  "WHILOM_ROLE" .role
  "WHILOM_MONITOR_LISTEN" "0.0.0.0:7421"
  "WHILOM_DRAIN_SECONDS" $values.drainSeconds
  "WHILOM_NEO4J_URI" (required "set neo4j.uri" $values.neo4j.uri)
  "WHILOM_NEO4J_USER" $values.neo4j.user
  "WHILOM_NEO4J_DATABASE" $values.neo4j.database -}}
{{- $secret := dict "WHILOM_NEO4J_PASSWORD" $values.neo4j.passwordSecret -}}
{{- $apiPlain := dict
  "WHILOM_LISTEN" "0.0.0.0:7420"
  "WHILOM_JWT_ISSUER" $values.auth.jwt.issuer
  "WHILOM_JWT_AUDIENCE" $values.auth.jwt.audience
  "WHILOM_JWT_JWKS_URL" $values.auth.jwt.jwksUrl
  "WHILOM_ALLOW_UNAUTHENTICATED" (ternary "true" "" $values.auth.allowUnauthenticated)
  "WHILOM_TLS_CERT_FILE" (ternary "" "/etc/whilom/tls/tls.crt" (empty $values.tls.secretName))
  "WHILOM_TLS_KEY_FILE" (ternary "" "/etc/whilom/tls/tls.key" (empty $values.tls.secretName))
  "WHILOM_TLS_CLIENT_CA_FILE" (ternary "" "/etc/whilom/tls/clients.crt" (empty $values.tls.clientCaSecret.name)) -}}
{{- $apiSecret := dict "WHILOM_ADMIN_KEY" $values.auth.adminKeySecret -}}
{{- $taken := keys $plain $secret $apiPlain $apiSecret -}}
{{- range $name := keys $values.env $values.secretEnv | sortAlpha -}}
  {{- if has $name $taken -}}
    {{- fail (printf "%s is set twice; remove it from env or secretEnv, and see values.yaml for the chart's own value" $name) -}}
  {{- end -}}
  {{- $taken = append $taken $name -}}
{{- end -}}
{{- range $name, $source := $values.secretEnv -}}
  {{- $_ := required (printf "set secretEnv.%s.name" $name) $source.name -}}
{{- end -}}
{{- if eq .role "api" -}}
  {{- $plain = merge $plain $apiPlain -}}
  {{- $secret = merge $secret $apiSecret -}}
{{- end -}}
{{- if not (hasKey $values.env "WHILOM_LOG_FORMAT") -}}
  {{- $_ := set $plain "WHILOM_LOG_FORMAT" "json" -}}
{{- end -}}
{{- range $name, $value := merge $plain $values.env }}
{{- /* `quote` alone would write a large number with an exponent. */ -}}
{{- with ternary $value (toJson $value) (kindIs "string" $value) }}
- name: {{ $name }}
  value: {{ quote . }}
{{- end }}
{{- end }}
{{- range $name, $source := merge $secret $values.secretEnv }}
{{- if $source.name }}
- name: {{ $name }}
  valueFrom:
    secretKeyRef: {{ toJson $source }}
{{- end }}
{{- end }}
{{- end -}}
