apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: example.com/v1
kind: WebApp
metadata:
  name: storefront
  namespace: shop
spec:
  greeting: Hello
  currencies: [EUR, USD]
