{{- if .Values.monitoring }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: keelson
  namespace: {{ quote .Release.Namespace }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: keelson
  endpoints:
    # A placement's `namespace` label must not give way to the operator's.
    - port: metrics
      honorLabels: true
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: keelson
  namespace: {{ quote .Release.Namespace }}
spec: {{ .Files.Get "alerts.yaml" | fromYaml | toJson }}
{{- end }}
