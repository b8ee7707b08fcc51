apiVersion: keelson.dev/v1alpha1
kind: HealthCheck
metadata:
  name: claims
spec:
  group: ""
  kind: PersistentVolumeClaim
  available: self.status.phase == 'Bound'
  failed: self.status.phase == 'Lost'
