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
