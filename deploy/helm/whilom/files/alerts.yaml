# Prometheus alert rules. They need no particular `job` label. Deployments that share a Prometheus are told apart by
# `namespace`. Every process reports the one queue, so its gauges are taken by `max`.
groups:
  - name: whilom.service
    rules:
      - alert: WhilomDown
        expr: up == 0 and on (job, instance) last_over_time(whilom_build_info[1d])
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer scrapes"
          runbook: docs/monitoring.md#whilomdown
      - alert: WhilomAbsent
        expr: absent(whilom_build_info)
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: No Whilom process reports metrics
          runbook: docs/monitoring.md#whilomabsent
      - alert: WhilomDatabaseUnreachable
        expr: min by (namespace) (whilom_database_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Neo4j does not answer a Whilom process
          runbook: docs/monitoring.md#whilomdatabaseunreachable
      - alert: WhilomCallsFailing
        expr: |
          sum by (namespace) (rate(whilom_calls_total{code=~"INTERNAL|UNAVAILABLE|DEADLINE_EXCEEDED"}[5m]))
            / sum by (namespace) (rate(whilom_calls_total[5m])) > 0.05
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls fail or time out"
          runbook: docs/monitoring.md#whilomcallsfailing
      - alert: WhilomInternalErrors
        expr: |
          sum by (namespace) (increase(whilom_calls_total{code="INTERNAL"}[15m])) > 0
            or sum by (namespace) (increase(whilom_job_attempts_total{outcome="internal"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A call or a job met a fault in Whilom
          runbook: docs/monitoring.md#whilominternalerrors
      - alert: WhilomOverloaded
        expr: |
          sum by (namespace) (rate(whilom_calls_total{reason="OVERLOADED"}[5m]))
            / sum by (namespace) (rate(whilom_calls_total[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls are turned away by full replicas"
          runbook: docs/monitoring.md#whilomoverloaded
      - alert: WhilomRecallSlow
        expr: |
          histogram_quantile(0.95, sum by (namespace, le) (
            rate(whilom_call_duration_seconds_bucket{method="Recall", code=~"OK|DEADLINE_EXCEEDED"}[5m]))) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One recall in 20 takes more than a second
          runbook: docs/monitoring.md#whilomrecallslow

  - name: whilom.ingestion
    rules:
      - alert: WhilomQueueStalled
        expr: |
          max by (namespace) (whilom_queue_jobs{state="queued"}) > 0
            unless sum by (namespace) (increase(whilom_job_attempts_total[10m])) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Jobs are queued, and no worker attempts any
          runbook: docs/monitoring.md#whilomqueuestalled
      - alert: WhilomQueueBehind
        expr: max by (namespace) (whilom_queue_age_seconds) > 3600
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: A job has waited for more than an hour
          runbook: docs/monitoring.md#whilomqueuebehind
      - alert: WhilomJobsFailed
        expr: |
          max by (namespace) (whilom_queue_jobs{state="failed"})
            > min by (namespace) (min_over_time(whilom_queue_jobs{state="failed"}[1h]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Jobs have failed in the last hour, and stay unread until they are retried
          runbook: docs/monitoring.md#whilomjobsfailed
      - alert: WhilomOverBudget
        expr: max by (namespace) (whilom_queue_jobs{state="over_budget"}) > 0
        for: 15m
        labels: {severity: info}
        annotations:
          summary: A space has used its tokens for the month, and its jobs are held
          runbook: docs/monitoring.md#whilomoverbudget
      - alert: WhilomModelFailing
        expr: |
          sum by (namespace, use) (rate(whilom_model_calls_total{use!="batch", outcome!="ok"}[10m]))
            / sum by (namespace, use) (rate(whilom_model_calls_total[10m])) > 0.25
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of model calls for {{ $labels.use }} fail"
          runbook: docs/monitoring.md#whilommodelfailing
      - alert: WhilomClaimsDropped
        expr: |
          sum by (namespace) (increase(whilom_claims_dropped_total[1h])) > 100
            > sum by (namespace) (increase(whilom_claims_stored_total[1h]))
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: More extracted claims are dropped than stored
          runbook: docs/monitoring.md#whilomclaimsdropped
