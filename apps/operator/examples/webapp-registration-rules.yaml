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
        service: { port: 80, targetPort: 8080 }
    parameterConfiguration:
      global:
        defaultPrefix: SHOP_
      add:
        toEnv:
          - name: POD_NAME
            valueFrom:
              field: { fieldPath: metadata.name }
          - name: LOG_LEVEL
            valueFromControllerConfigMap: { name: logging, key: level, optional: true }
      fromSpec:
        skip:
          - path: spec.cache
        toEnv:
          - path: spec.greeting
            name: WELCOME
            default: { value: Welcome }
