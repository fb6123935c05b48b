# GitHub turns off a workflow that has a schedule, in a new fork and after 60 idle days. In a file of
# its own, the schedule cannot take the push trigger with it.
name: Nightly

on:
  schedule:
    - cron: "23 3 * * *"

jobs:
  update:
    if: vars.PITH_REFRESH == 'true'
    uses: ./.github/workflows/pages.yml
    with:
      refresh: true
    secrets: inherit
    permissions:
      contents: write
      pages: write
      id-token: write
