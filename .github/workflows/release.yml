name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml

  # While there are changesets it keeps a pull request with the new versions open. Once that is
  # merged it publishes, and attaches the command and the chart to the release.
  release:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      # The action needs the dependencies to be installed.
      - run: tooling/dev keelson --version
      - id: changesets
        uses: changesets/action@v1
        with:
          version: tooling/dev exec changeset version
          publish: tooling/dev exec changeset publish
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - if: contains(fromJSON(steps.changesets.outputs.publishedPackages).*.name, 'keelson')
        run: |
          version=$(tooling/dev keelson --version)
          tooling/dev exec tooling/release/native.sh keelson-linux-x64
          helm package apps/operator/dist/chart
          gh release upload "keelson@$version" \
            keelson-linux-x64 "keelson-$version.tgz" \
            apps/operator/dist/{keelson.js,third-party-licences.txt}
        env:
          GH_TOKEN: ${{ secrets.GITHUB_TOKEN }}
