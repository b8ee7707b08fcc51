apiVersion: keelson.dev/v1alpha1
kind: ClusterRolloutPolicy
metadata:
  name: shop # the placement's name
spec:
  progressDeadlineSeconds: 300
  soakSeconds: 120
  autoRollback: true
  skipOfflineClusters: true
  maintenanceWindows:
    - schedule: "0 22 * * MON-THU"
      duration: 4h
      timeZone: Europe/Berlin
      clusterSelector:
        matchLabels:
          environment: production
