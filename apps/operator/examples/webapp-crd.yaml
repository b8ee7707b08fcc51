apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: webapps.example.com
spec:
  group: example.com
  scope: Namespaced
  names: { kind: WebApp, plural: webapps }
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - { name: Ready, type: string, jsonPath: '.status.conditions[?(@.type=="Ready")].status' }
        - { name: URL, type: string, jsonPath: .status.address.url }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                greeting: { type: string }
                currencies: { type: array, items: { type: string } }
                cache:
                  type: object
                  default: {}
                  properties:
                    seconds: { type: integer, default: 60 }
            # Keelson fills in the parts of status that are declared here.
            status:
              type: object
              properties:
                observedGeneration: { type: integer }
                address:
                  type: object
                  properties:
                    url: { type: string }
                conditions:
                  type: array
                  items:
                    type: object
                    properties:
                      type: { type: string }
                      status: { type: string }
                      reason: { type: string }
                      message: { type: string }
                      lastTransitionTime: { type: string }
