# Prometheus alert rules. docs/runbook.md has an entry for each.
# Gauges that are read from MySQL are the same on every instance, hence `max`.
groups:
  - name: tongbo
    rules:
      - alert: TongboDown
        expr: up{job="tongbo"} == 0
        for: 2m
        labels: { severity: page }
        annotations: { summary: '{{ $labels.instance }} is down, or cannot reach MySQL.' }

      - alert: TongboClockWrong
        expr: tongbo_clock_wrong == 1
        for: 1m
        labels: { severity: page }
        annotations: { summary: 'The clocks of {{ $labels.instance }} and MySQL disagree.' }

      # Retries slow down to one an hour, so the windows are long: three failures, the last within the past retry.
      - alert: TongboJobFailing
        expr: |
          sum by (name) (increase(tongbo_job_failures_total[4h])) > 2.5
            and sum by (name) (increase(tongbo_job_failures_total[65m])) > 0
        for: 5m
        labels: { severity: ticket }
        annotations: { summary: 'The job {{ $labels.name }} keeps failing.' }

      - alert: TongboAuditFailed
        expr: max(tongbo_audit_violations) > 0
        labels: { severity: page }
        annotations: { summary: 'The audit of the books found {{ $value }} violations.' }

      - alert: TongboAuditOverdue
        expr: abs(time() - max(tongbo_audit_timestamp_seconds)) > 3 * 3600
        for: 1h
        labels: { severity: ticket }
        annotations: { summary: 'The books have not been audited for over three hours.' }

      # Allow a day more than AUDIT_FULL_EVERY_DAYS.
      - alert: TongboFullAuditOverdue
        expr: time() - max(tongbo_audit_covered_since_seconds > 0) > 8 * 86400
        for: 1h
        labels: { severity: ticket }
        annotations: { summary: 'Some old records have not been audited for over eight days.' }

      - alert: TongboBreakerOpen
        expr: max by (gateway, breaker) (tongbo_gateway_breaker_open) == 1
        for: 2m
        labels: { severity: page }
        annotations: { summary: 'Calls of the kind {{ $labels.breaker }} to {{ $labels.gateway }} are failing.' }

      - alert: TongboGatewaySlow
        expr: histogram_quantile(0.95, sum by (gateway, le) (rate(tongbo_gateway_request_seconds_bucket{operation="approve"}[5m]))) > 10
        for: 5m
        labels: { severity: ticket }
        annotations: { summary: '{{ $labels.gateway }} takes over 10 s to approve.' }

      - alert: TongboPaymentsFailing
        expr: |
          sum by (gateway) (rate(tongbo_payments_total{outcome!~"paid|waiting_for_deposit|expired"}[10m]))
            > (sum by (gateway) (rate(tongbo_payments_total[10m])) > 0.03) / 2
        for: 5m
        labels: { severity: page }
        annotations: { summary: 'Over half of the payments through {{ $labels.gateway }} do not succeed.' }

      - alert: TongboPaymentUnknown
        expr: max(tongbo_oldest_unknown_payment_seconds) > 45 * 60
        labels: { severity: page }
        annotations: { summary: 'A payment has been unknown for {{ $value | humanizeDuration }}.' }

      - alert: TongboRefundPending
        expr: max(tongbo_oldest_pending_refund_seconds) > 2 * 3600
        labels: { severity: ticket }
        annotations: { summary: 'A refund has been pending for {{ $value | humanizeDuration }}.' }

      - alert: TongboRefundInDoubt
        expr: max(tongbo_queue_size{queue="refundsInDoubt"}) > 0
        labels: { severity: ticket }
        annotations:
          { summary: 'For {{ $value }} refunds, only a person can tell whether the gateway made the cancel.' }

      - alert: TongboRenewalsHeldUp
        expr: max(tongbo_queue_size{queue="postponedRenewals"}) > 0
        for: 2h
        labels: { severity: ticket }
        annotations: { summary: '{{ $value }} renewals fail for a cause that is not the buyer.' }

      - alert: TongboPayoutStuck
        expr: max(tongbo_queue_size{queue="stuckPayouts"}) > 0
        labels: { severity: ticket }
        annotations: { summary: '{{ $value }} transfers to sellers need an operator.' }
      - alert: TongboCancelToReview
        expr: max(tongbo_queue_size{queue="cancelsToReview"}) > 0
        labels: { severity: ticket }
        annotations: { summary: 'For {{ $value }} cancels made at the gateway, a person must say what they were for.' }

      - alert: TongboGatewayContradicts
        expr: sum(increase(tongbo_decisions_total{decision="report-contradiction"}[1h])) > 0
        labels: { severity: ticket }
        annotations: { summary: 'A gateway contradicts a charge that is in the books.' }

      - alert: TongboCompensationFailed
        expr: max(tongbo_queue_size{queue="failedCompensations"}) > 0
        labels: { severity: page }
        annotations: { summary: '{{ $value }} charges are owed to buyers and could not be returned.' }

      - alert: TongboRefundUnpaid
        expr: max by (queue) (tongbo_queue_size{queue=~"refusedRefunds|bouncedRefunds"}) > 0
        labels: { severity: ticket }
        annotations: { summary: '{{ $value }} buyers have not got their refund ({{ $labels.queue }}).' }

      - alert: TongboDisputeDue
        expr: max(tongbo_queue_size{queue="disputesDue"}) > 0
        labels: { severity: ticket }
        annotations:
          { summary: 'For {{ $value }} open disputes, the evidence is due within three days or by an unknown date.' }

      - alert: TongboCashReceiptFailed
        expr: max(tongbo_queue_size{queue="failedCashReceipts"}) > 0
        labels: { severity: ticket }
        annotations: { summary: '{{ $value }} cash receipts could not be issued or corrected, or were rejected.' }

      - alert: TongboOutboxLagging
        expr: max by (listener) (tongbo_outbox_lag_seconds) > 300 unless max by (listener) (tongbo_dead_letters) > 0
        for: 5m
        labels: { severity: ticket }
        annotations: { summary: 'The listener {{ $labels.listener }} is {{ $value | humanizeDuration }} behind.' }

      - alert: TongboDeadLetters
        expr: max by (listener) (tongbo_dead_letters) > 0
        labels: { severity: ticket }
        annotations: { summary: 'The listener {{ $labels.listener }} has given up on {{ $value }} events.' }

      - alert: TongboReconciliationBehind
        expr: max(tongbo_unreconciled_days) > 0
        for: 3h
        labels: { severity: ticket }
        annotations: { summary: 'A finished day has not been reconciled.' }

      - alert: TongboDepositOverdue
        expr: max by (gateway) (tongbo_overdue_deposit_orders) > 0
        labels: { severity: ticket }
        annotations: { summary: '{{ $value }} orders at {{ $labels.gateway }} are in no deposit.' }

      - alert: TongboMismatches
        expr: max(tongbo_queue_size{queue="mismatches"}) > 0
        labels: { severity: ticket }
        annotations: { summary: 'Reconciliation has {{ $value }} open mismatches.' }
