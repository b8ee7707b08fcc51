# The operator's image. Empty means keelson:APP_VERSION.
image: ""
imagePullSecrets: []
replicas: 2

# CRDs and rights are installed for these alone.
controllers: [workloads, fleet, cloudconfig]
# Spreads instances and placements over the replicas. With 0, the leader does all the work.
shards: 0
# More flags for `keelson run`, and variables for its container.
args: []
env: []

podAnnotations: {}
# For example, the IAM role that the cloudconfig controllers use.
serviceAccountAnnotations: {}
nodeSelector: {}
tolerations: []

# Adds a ServiceMonitor and a PrometheusRule, which need the Prometheus operator's CRDs.
monitoring: false
