# For `promtool test rules deploy/alerts_test.yaml`. Each alert is shown both quiet and firing.
rule_files: [helm/whilom/files/alerts.yaml]
evaluation_interval: 1m
tests:
  - name: a process that was Whilom is down, and another program's is not its concern
    interval: 1m
    input_series:
      - series: up{job="w", instance="a"}
        values: 1x9 0x60
      - series: whilom_build_info{job="w", instance="a", version="1"}
        values: 1x9 stale
      - series: up{job="other", instance="b"}
        values: 0x70
    alert_rule_test:
      - {alertname: WhilomDown, eval_time: 9m, exp_alerts: []}
      - {alertname: WhilomDown, eval_time: 13m, exp_alerts: []}
      - alertname: WhilomDown
        eval_time: 60m
        exp_alerts:
          - exp_labels: {severity: critical, job: w, instance: a}
            exp_annotations:
              summary: a does not answer scrapes
              runbook: docs/monitoring.md#whilomdown

  - name: every process has gone
    interval: 1m
    input_series:
      - series: whilom_build_info{version="1"}
        values: 1x19 stale
    alert_rule_test:
      - {alertname: WhilomAbsent, eval_time: 19m, exp_alerts: []}
      - {alertname: WhilomAbsent, eval_time: 25m, exp_alerts: []}
      - alertname: WhilomAbsent
        eval_time: 35m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No Whilom process reports metrics
              runbook: docs/monitoring.md#whilomabsent

  - name: one replica loses Neo4j, for a minute and then for good
    interval: 1m
    input_series:
      - series: whilom_database_up{namespace="n", instance="a"}
        values: 1x20
      - series: whilom_database_up{namespace="n", instance="b"}
        values: 1 1 0 1 1 0x15
    alert_rule_test:
      - {alertname: WhilomDatabaseUnreachable, eval_time: 2m, exp_alerts: []}
      - {alertname: WhilomDatabaseUnreachable, eval_time: 4m, exp_alerts: []}
      - alertname: WhilomDatabaseUnreachable
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: critical, namespace: n}
            exp_annotations:
              summary: Neo4j does not answer a Whilom process
              runbook: docs/monitoring.md#whilomdatabaseunreachable

  - name: callers' mistakes are not failures, and an outage is
    interval: 1m
    input_series:
      - series: whilom_calls_total{code="OK"}
        values: 0+50x60
      - series: whilom_calls_total{code="NOT_FOUND"}
        values: 0+40x60
      - series: whilom_calls_total{code="UNAVAILABLE"}
        values: 0x19 10+10x40
    alert_rule_test:
      - {alertname: WhilomCallsFailing, eval_time: 19m, exp_alerts: []}
      - {alertname: WhilomCallsFailing, eval_time: 25m, exp_alerts: []}
      - alertname: WhilomCallsFailing
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: 10% of calls fail or time out
              runbook: docs/monitoring.md#whilomcallsfailing

  - name: one fault in a call, and later one in a job
    interval: 1m
    input_series:
      - series: whilom_calls_total{code="INTERNAL"}
        values: 0x9 1x60
      - series: whilom_job_attempts_total{outcome="internal"}
        values: 0x39 1x30
      - series: whilom_job_attempts_total{outcome="quota"}
        values: 0+1x70
    alert_rule_test:
      - {alertname: WhilomInternalErrors, eval_time: 9m, exp_alerts: []}
      - {alertname: WhilomInternalErrors, eval_time: 35m, exp_alerts: []}
      - {alertname: WhilomInternalErrors, eval_time: 65m, exp_alerts: []}
      - alertname: WhilomInternalErrors
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A call or a job met a fault in Whilom
              runbook: docs/monitoring.md#whilominternalerrors
      - alertname: WhilomInternalErrors
        eval_time: 41m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A call or a job met a fault in Whilom
              runbook: docs/monitoring.md#whilominternalerrors

  - name: a caller's own rate limit is not overload
    interval: 1m
    input_series:
      - series: whilom_calls_total{reason="RATE_LIMITED"}
        values: 0+95x60
      - series: whilom_calls_total{reason="OVERLOADED"}
        values: 0x19 5+5x40
    alert_rule_test:
      - {alertname: WhilomOverloaded, eval_time: 19m, exp_alerts: []}
      - {alertname: WhilomOverloaded, eval_time: 25m, exp_alerts: []}
      - alertname: WhilomOverloaded
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: 5% of calls are turned away by full replicas
              runbook: docs/monitoring.md#whilomoverloaded

  - name: recall slows down, while waits are always slow
    interval: 1m
    input_series:
      - series: whilom_call_duration_seconds_bucket{method="Recall", code="OK", le="1.0"}
        values: 0+100x19 1950+50x40
      - series: whilom_call_duration_seconds_bucket{method="Recall", code="OK", le="2.5"}
        values: 0+100x60
      - series: whilom_call_duration_seconds_bucket{method="Recall", code="OK", le="+Inf"}
        values: 0+100x60
      - series: whilom_call_duration_seconds_bucket{method="WaitIngestion", code="OK", le="1.0"}
        values: 0x60
      - series: whilom_call_duration_seconds_bucket{method="WaitIngestion", code="OK", le="2.5"}
        values: 0+100x60
      - series: whilom_call_duration_seconds_bucket{method="WaitIngestion", code="OK", le="+Inf"}
        values: 0+100x60
    alert_rule_test:
      - {alertname: WhilomRecallSlow, eval_time: 19m, exp_alerts: []}
      - {alertname: WhilomRecallSlow, eval_time: 30m, exp_alerts: []}
      - alertname: WhilomRecallSlow
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One recall in 20 takes more than a second
              runbook: docs/monitoring.md#whilomrecallslow

  - name: the workers stop, and then vanish
    interval: 1m
    input_series:
      - series: whilom_queue_jobs{state="queued"}
        values: 40x90
      - series: whilom_job_attempts_total{outcome="ok"}
        values: 0+5x19 95x30 stale
    alert_rule_test:
      - {alertname: WhilomQueueStalled, eval_time: 19m, exp_alerts: []}
      - {alertname: WhilomQueueStalled, eval_time: 35m, exp_alerts: []}
      - alertname: WhilomQueueStalled
        eval_time: 45m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Jobs are queued, and no worker attempts any
              runbook: docs/monitoring.md#whilomqueuestalled
      - alertname: WhilomQueueStalled
        eval_time: 85m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Jobs are queued, and no worker attempts any
              runbook: docs/monitoring.md#whilomqueuestalled

  - name: idle workers have nothing to do
    interval: 1m
    input_series:
      - series: whilom_queue_jobs{state="queued"}
        values: 0x40
      - series: whilom_job_attempts_total{outcome="ok"}
        values: 0x40
    alert_rule_test:
      - {alertname: WhilomQueueStalled, eval_time: 40m, exp_alerts: []}

  - name: two replicas report one queue, which grows old
    interval: 1m
    input_series:
      - series: whilom_queue_age_seconds{instance="a"}
        values: 0+60x90
      - series: whilom_queue_age_seconds{instance="b"}
        values: 0+60x90
    alert_rule_test:
      - {alertname: WhilomQueueBehind, eval_time: 59m, exp_alerts: []}
      - {alertname: WhilomQueueBehind, eval_time: 70m, exp_alerts: []}
      - alertname: WhilomQueueBehind
        eval_time: 80m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A job has waited for more than an hour
              runbook: docs/monitoring.md#whilomqueuebehind

  - name: new failures alert for an hour, and old ones do not
    interval: 1m
    input_series:
      - series: whilom_queue_jobs{state="failed"}
        values: 3x19 4x80
    alert_rule_test:
      - {alertname: WhilomJobsFailed, eval_time: 19m, exp_alerts: []}
      - {alertname: WhilomJobsFailed, eval_time: 95m, exp_alerts: []}
      - alertname: WhilomJobsFailed
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Jobs have failed in the last hour, and stay unread until they are retried
              runbook: docs/monitoring.md#whilomjobsfailed

  - name: a space runs out of tokens
    interval: 1m
    input_series:
      - series: whilom_queue_jobs{state="over_budget"}
        values: 0x19 2x30
      - series: whilom_queue_jobs{state="awaiting_batch"}
        values: 9x50
    alert_rule_test:
      - {alertname: WhilomOverBudget, eval_time: 19m, exp_alerts: []}
      - {alertname: WhilomOverBudget, eval_time: 30m, exp_alerts: []}
      - alertname: WhilomOverBudget
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: info}
            exp_annotations:
              summary: A space has used its tokens for the month, and its jobs are held
              runbook: docs/monitoring.md#whilomoverbudget

  - name: a busy embedder does not hide a failing LLM, and a bad batch file is not a failing model
    interval: 1m
    input_series:
      - series: whilom_model_calls_total{use="embedding", outcome="ok"}
        values: 0+900x60
      - series: whilom_model_calls_total{use="batch", outcome="failed"}
        values: 0+9x60
      - series: whilom_model_calls_total{use="extraction", outcome="ok"}
        values: 0+10x60
      - series: whilom_model_calls_total{use="extraction", outcome="timeout"}
        values: 0x19 10+10x40
    alert_rule_test:
      - {alertname: WhilomModelFailing, eval_time: 19m, exp_alerts: []}
      - {alertname: WhilomModelFailing, eval_time: 30m, exp_alerts: []}
      - alertname: WhilomModelFailing
        eval_time: 50m
        exp_alerts:
          - exp_labels: {severity: warning, use: extraction}
            exp_annotations:
              summary: 50% of model calls for extraction fail
              runbook: docs/monitoring.md#whilommodelfailing

  - name: drops overtake stored claims
    interval: 1m
    input_series:
      - series: whilom_claims_stored_total
        values: 0+20x89 1780x120
      - series: whilom_claims_dropped_total{cause="quote"}
        values: 0+5x210
    alert_rule_test:
      - {alertname: WhilomClaimsDropped, eval_time: 89m, exp_alerts: []}
      - {alertname: WhilomClaimsDropped, eval_time: 150m, exp_alerts: []}
      - alertname: WhilomClaimsDropped
        eval_time: 180m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: More extracted claims are dropped than stored
              runbook: docs/monitoring.md#whilomclaimsdropped

  - name: a few drops say nothing
    interval: 1m
    input_series:
      - series: whilom_claims_stored_total
        values: 0x120
      - series: whilom_claims_dropped_total{cause="quote"}
        values: 0+1x120
    alert_rule_test:
      - {alertname: WhilomClaimsDropped, eval_time: 120m, exp_alerts: []}
