# Puts the namespace `shop`, with its Deployments and Services, on every member.
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ClusterResourcePlacement
metadata:
  name: shop
spec:
  resourceSelectors:
    - {
        group: "",
        version: v1,
        kind: Namespace,
        name: shop,
        selectionScope: NamespaceWithResourceSelectors,
      }
    - { group: apps, version: v1, kind: Deployment }
    - { group: "", version: v1, kind: Service }
  policy:
    placementType: PickAll
  strategy:
    rollingUpdate:
      maxUnavailable: 1
