apiVersion: scoby.triggermesh.io/v1alpha1
kind: CRDRegistration
metadata:
  name: webapp
spec:
  crd: webapps.example.com
  workload:
    fromImage:
      repo: example.com/shop:1.0
    formFactor:
      deployment:
        replicas: 1
        service:
          port: 80
          targetPort: 8080
---
# Lets an operator that runs in the cluster serve the new kind.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: keelson-webapps
  labels:
    scoby.triggermesh.io/crdregistration: "true"
rules:
  - apiGroups: [example.com]
    resources: [webapps]
    verbs: [get, list, watch, update]
  - apiGroups: [example.com]
    resources: [webapps/status]
    verbs: [update]
