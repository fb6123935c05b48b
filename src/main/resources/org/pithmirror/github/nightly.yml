# GitHub turns off a workflow that has a schedule after 60 idle days. In a file of its own, the
# schedule cannot take the push trigger with it.
name: Nightly

on:
  schedule:
    # In UTC: after arXiv's daily update, and at a time of this mirror's own.
    - cron: "@CRON@"

permissions: {}

jobs:
  mirror:
    uses: @WORKFLOW@
    with:
      refresh: true
    secrets:
      PITH_MIRROR_KEY: ${{ secrets.PITH_MIRROR_KEY }}
    permissions:
      contents: write
      pages: write
      id-token: write
