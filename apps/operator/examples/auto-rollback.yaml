# Undoes a release of the placement `shop` that is not available in time.
# The deadline suits simulated nodes; real ones need minutes.
apiVersion: keelson.dev/v1alpha1
kind: ClusterRolloutPolicy
metadata:
  name: shop
spec:
  progressDeadlineSeconds: 8
  autoRollback: true
