# Builds the mirror and publishes it. docs/operating.md has the set-up.
name: Pages

on:
  push:
    branches: [main]
  workflow_call:
    inputs:
      refresh: {type: boolean}
      allow_mass_removal: {type: boolean}
  workflow_dispatch:
    inputs:
      refresh:
        description: Run update first
        type: boolean
      allow_mass_removal:
        description: Deploy even if most or all records would go
        type: boolean

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pages: read
    outputs:
      pages_url: ${{ steps.pages.outputs.base_url }}
      trouble: ${{ steps.record.outputs.trouble || steps.build.outputs.trouble }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The head of the branch, which has the last run's checkpoint.
          ref: ${{ github.ref }}
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 17, cache: maven}
      - id: pages
        uses: actions/configure-pages@v6
      - id: record
        run: bash .github/mirror.sh record
        env:
          PAGES_URL: ${{ steps.pages.outputs.base_url }}
          REFRESH: ${{ inputs.refresh }}
          PITH_MIRROR_KEY: ${{ secrets.PITH_MIRROR_KEY }}
      - id: build
        run: bash .github/mirror.sh build
        env:
          PAGES_URL: ${{ steps.pages.outputs.base_url }}
          ALLOW_MASS_REMOVAL: ${{ inputs.allow_mass_removal }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: out
          # Without this, .well-known is dropped silently.
          include-hidden-files: true

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  audit:
    needs: [build, deploy]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 17, cache: maven}
      - run: bash .github/mirror.sh audit
        env:
          PAGES_URL: ${{ needs.build.outputs.pages_url }}

  trouble:
    needs: [build, deploy]
    if: needs.build.outputs.trouble
    runs-on: ubuntu-latest
    steps:
      - run: |
          echo "::error::The site was deployed, but the build job reported a problem."
          exit 1
