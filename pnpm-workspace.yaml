packages:
  - packages/*
  - apps/*
  - tooling

catalog:
  "@kubernetes/client-node": ^2.0.3
  "@types/node": ^26.6.13
  commander: ^15.1.0
  fast-check: ^5.0.1
  log-update: ^8.0.0
  tsup: ^9.0.0
  typescript: ^7.1.2
  vitest: ^5.1.2
  yaml: ^2.9.1
  zod: ^4.7.3

allowBuilds:
  esbuild: false
