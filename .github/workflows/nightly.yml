# GitHub turns off a workflow that has a schedule, in a new fork and after 60 idle days. In a file of
# its own, the schedule cannot take the push trigger with it.
name: Nightly

on:
  schedule:
    # In UTC, after arXiv's daily update.
    - cron: "23 5 * * *"

permissions: {}

jobs:
  # Every fork has this schedule, so each waits for a part of the hour that is its own.
  wait:
    if: vars.PITH_REFRESH == 'true'
    runs-on: ubuntu-latest
    steps:
      - run: sleep $((GITHUB_REPOSITORY_ID % 3600))

  mirror:
    needs: wait
    uses: ./.github/workflows/mirror.yml
    with:
      refresh: true
    secrets:
      PITH_MIRROR_KEY: ${{ secrets.PITH_MIRROR_KEY }}
    permissions:
      contents: write
      pages: write
      id-token: write
