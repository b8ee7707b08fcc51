# A namespace whose objects differ from cluster to cluster, and an envelope.
apiVersion: v1
kind: Namespace
metadata:
  name: storefront
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: storefront
data:
  logLevel: info
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ResourceOverride
metadata:
  name: settings
  namespace: storefront
spec:
  placement:
    name: storefront
  resourceSelectors:
    - { group: "", version: v1, kind: ConfigMap, name: settings }
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms: []
        jsonPatchOverrides:
          - op: add
            path: /data/origin
            value: ${MEMBER-CLUSTER-NAME}.${MEMBER-CLUSTER-LABEL-KEY-env}.example.com
      - clusterSelector:
          clusterSelectorTerms:
            - labelSelector:
                matchLabels: { env: canary }
        jsonPatchOverrides:
          - { op: replace, path: /data/logLevel, value: debug }
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ResourceEnvelope
metadata:
  name: limits
  namespace: storefront
data:
  quota.yaml:
    apiVersion: v1
    kind: ResourceQuota
    metadata:
      name: pods
      namespace: storefront
    spec:
      hard: { pods: "20" }
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ResourceOverride
metadata:
  name: no-quota-on-canaries
  namespace: storefront
spec:
  resourceSelectors:
    - { group: "", version: v1, kind: ResourceQuota, name: pods }
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms:
            - labelSelector:
                matchLabels: { env: canary }
        overrideType: Delete
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: storefront
spec:
  resourceSelectors:
    - { group: "", version: v1, kind: Namespace, name: storefront }
