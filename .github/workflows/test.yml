name: Tests

on:
  push:
    paths-ignore: [bundles/**, papers.txt, last-checked.txt, site-config.yaml]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run
