# `npm run lint:alerts` runs this through promtool.
rule_files: [alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'tongbo_payments_total{gateway="toss",outcome="paid"}', values: '0+10x30' }
      - { series: 'tongbo_payments_total{gateway="toss",outcome="unknown"}', values: '0+20x30' }
      - { series: 'tongbo_payments_total{gateway="portone",outcome="paid"}', values: '0+20x30' }
      - { series: 'tongbo_payments_total{gateway="portone",outcome="failed"}', values: '0+2x30' }
      - { series: 'tongbo_dead_letters{listener="ledger",instance="a"}', values: '2x30' }
      - { series: 'tongbo_dead_letters{listener="ledger",instance="b"}', values: '2x30' }
      - { series: 'tongbo_outbox_lag_seconds{listener="ledger",instance="a"}', values: '0+60x30' }
    alert_rule_test:
      - alertname: TongboPaymentsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: page, gateway: toss }
            exp_annotations: { summary: 'Over half of the payments through toss do not succeed.' }
      - alertname: TongboDeadLetters
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: ticket, listener: ledger }
            exp_annotations: { summary: 'The listener ledger has given up on 2 events.' }
      - alertname: TongboOutboxLagging
        eval_time: 20m
        exp_alerts: []

  - interval: 1m
    input_series:
      # Fails at every retry, which is hourly in the end.
      - { series: 'tongbo_job_failures_total{name="settle"}', values: '0 1 2x8 3x53 4x59 5x59 6x59 7x59 8x59' }
      - { series: 'tongbo_job_failures_total{name="audit"}', values: '0 1x360' }
      # Failed through a short outage, and has worked since.
      - { series: 'tongbo_job_failures_total{name="relay:ledger"}', values: '0x100 50x260' }
      - { series: 'tongbo_clock_wrong{instance="a"}', values: '0x360' }
      - { series: 'tongbo_clock_wrong{instance="b"}', values: '1x360' }
      # Written by a clock that was 30 days ahead.
      - { series: 'tongbo_audit_timestamp_seconds', values: '2592000x360' }
    alert_rule_test:
      - alertname: TongboJobFailing
        eval_time: 20m
        exp_alerts: &settle
          - exp_labels: { severity: ticket, name: settle }
            exp_annotations: { summary: 'The job settle keeps failing.' }
      - { alertname: TongboJobFailing, eval_time: 300m, exp_alerts: *settle }
      - alertname: TongboClockWrong
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: page, instance: b }
            exp_annotations: { summary: 'The clocks of b and MySQL disagree.' }
      - alertname: TongboAuditOverdue
        eval_time: 2h
        exp_alerts:
          - exp_labels: { severity: ticket }
            exp_annotations: { summary: 'The books have not been audited for over three hours.' }
