# From the repository's root: docker build --file apps/operator/Dockerfile --tag keelson .
FROM --platform=$BUILDPLATFORM node:26-slim AS build
WORKDIR /source
COPY . .
RUN npm install --global "$(node --print 'require("./package.json").packageManager')" \
  && pnpm install --frozen-lockfile \
  && pnpm --filter keelson run build

FROM node:26-alpine
COPY --from=build /source/apps/operator/dist/keelson.js /usr/local/bin/keelson
COPY --from=build /source/apps/operator/dist/third-party-licences.txt /usr/share/doc/keelson/
USER 65532:65532
EXPOSE 8080 8081
ENTRYPOINT ["/usr/local/bin/keelson"]
CMD ["run"]
