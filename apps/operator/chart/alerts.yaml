# Prometheus rules for an operator that is scraped as the job keelson-metrics.
groups:
  - name: keelson
    rules:
      - alert: KeelsonHasNoLeader
        expr: absent(leader_election_master_status{name="keelson"} == 1)
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No replica of the Keelson operator holds its Lease.
      - alert: KeelsonReconcilesFail
        expr: |
          sum by (controller) (rate(controller_runtime_reconcile_errors_total{job="keelson-metrics"}[10m]))
            > 0.5 * sum by (controller) (rate(controller_runtime_reconcile_total{job="keelson-metrics"}[10m]))
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Most reconciles of {{ $labels.controller }} fail. The operator's log says why.
      - alert: KeelsonMemberUnhealthy
        expr: max by (member) (keelson_member_healthy) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Member {{ $labels.member }} is unhealthy or silent.
      - alert: KeelsonRolloutFailed
        expr: max by (namespace, placement) (keelson_rollout_phase{phase=~"Halted|RolledBack|Failed"}) == 1
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: The rollout of {{ $labels.placement }} failed. See keelson rollout status.
      - alert: KeelsonRolloutStuck
        expr: max by (namespace, placement) (keelson_rollout_phase{phase=~"Progressing|RollingBack"}) == 1
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: The rollout of {{ $labels.placement }} has run for an hour.
