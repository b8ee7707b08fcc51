packages:
  - packages/*
  - apps/*
  - tooling

catalog:
  "@kubernetes/client-node": ^2.0.2
  "@types/node": ^22.19.0
  commander: ^15.0.0
  fast-check: ^5.0.0
  log-update: ^8.0.0
  tsup: ^9.0.0
  typescript: ^7.1.0
  vitest: ^5.1.0
  yaml: ^2.9.0
  zod: ^4.6.0

allowBuilds:
  esbuild: false
