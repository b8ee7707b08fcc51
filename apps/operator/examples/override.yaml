# Busy clusters run three replicas.
apiVersion: placement.kubernetes-fleet.io/v1beta1
kind: ResourceOverride
metadata:
  name: busy-storefront
  namespace: shop
spec:
  placement:
    name: shop
  resourceSelectors:
    - { group: apps, version: v1, kind: Deployment, name: webapp-storefront }
  policy:
    overrideRules:
      - clusterSelector:
          clusterSelectorTerms:
            - labelSelector:
                matchLabels: { traffic: busy }
        jsonPatchOverrides:
          - { op: replace, path: /spec/replicas, value: 3 }
