name: Tests

on:
  push:
    paths-ignore: [bundles/**, journal/**, papers.txt, last-checked.txt, site-config.yaml]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git
      - uses: actions/checkout@v7
      - run: bash .ci/run
