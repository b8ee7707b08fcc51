apiVersion: v1
kind: Namespace
metadata:
  name: catalog
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: prices
  namespace: catalog
data:
  currency: EUR
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: catalog
spec:
  resourceSelectors:
    - { group: "", version: v1, kind: Namespace, name: catalog }
---
apiVersion: v1
kind: Namespace
metadata:
  name: search
---
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: search
spec:
  resourceSelectors:
    - { group: "", version: v1, kind: Namespace, name: search }
  policy:
    placementType: PickN
    numberOfClusters: 2
    affinity:
      clusterAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          clusterSelectorTerms:
            - propertySelector:
                matchExpressions:
                  - name: resources.kubernetes-fleet.io/available-memory
                    operator: Ge
                    values: [8Gi]
        preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 50
            preference:
              propertySorter:
                name: kubernetes-fleet.io/node-count
                sortOrder: Descending
    topologySpreadConstraints:
      - topologyKey: region
