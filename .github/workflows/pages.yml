# Builds the mirror and publishes it. docs/hosts.md has the set-up.
name: Pages

on:
  push:
    branches: [main]
  schedule:
    # Does nothing until the repository variable PITH_REFRESH is "true".
    - cron: "23 3 * * *"
  workflow_dispatch:
    inputs:
      refresh:
        description: Fetch papers.txt and refresh the bundles first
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
  refresh:
    if: inputs.refresh || (github.event_name == 'schedule' && vars.PITH_REFRESH == 'true')
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ github.ref }}
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 17, cache: maven}
      - name: Fetch
        # Status 1 means that some papers failed. The rest are still kept, but the date of the
        # check moves only when every held bundle could be checked.
        run: |
          pith() {
            status=0
            mvn -B -q exec:java -Dexec.args="$*" || status=$?
            [ "$status" -le 1 ] || exit "$status"
            [ "$status" -eq 0 ] || echo "::warning::Some papers failed in: $*"
          }
          mvn -B -q compile # apart, because Maven's own failures have status 1 too
          pith fetch --refresh
          if [ "$status" -eq 0 ]; then date -u +%F > last-checked.txt; fi
          if [ -f papers.txt ]; then pith fetch --ids papers.txt; fi
      - name: Commit
        # Even an empty commit counts as activity, without which GitHub stops a schedule after 60 days.
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "github-actions[bot]@users.noreply.github.com"
          git add --all
          git commit --allow-empty --message "Refresh the bundles"
          git pull --rebase
          git push

  build:
    needs: refresh
    if: ${{ !cancelled() && (needs.refresh.result == 'success' || (needs.refresh.result == 'skipped' && github.event_name != 'schedule')) }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    outputs:
      base_url: ${{ steps.pages.outputs.base_url }}
    steps:
      - uses: actions/checkout@v7
        with:
          # The head of the branch, which has the refresh's commit.
          ref: ${{ github.ref }}
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 17, cache: maven}
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build
        # out/ starts empty, so --live is what stops a push from emptying the deployed site.
        # Any status but 0 ends the workflow here.
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
          ALLOW: ${{ inputs.allow_mass_removal && '--allow-mass-removal' || '' }}
        run: mvn -B -q exec:java -Dexec.args="build --output out --base-url $BASE_URL --live $BASE_URL $ALLOW"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: out
          # Without this, .well-known is dropped silently.
          include-hidden-files: true

  deploy:
    needs: build
    if: ${{ !cancelled() && needs.build.result == 'success' }}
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
    if: ${{ !cancelled() && needs.deploy.result == 'success' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-java@v6
        with: {distribution: temurin, java-version: 17, cache: maven}
      - name: Audit a sample of the deployed site
        # Caches may serve a mix of the old site and the new one for some minutes.
        env:
          BASE_URL: ${{ needs.build.outputs.base_url }}
        run: |
          for wait in 20 120 480; do
            sleep "$wait"
            if mvn -B -q exec:java -Dexec.args="audit $BASE_URL --sample 50"; then exit 0; fi
          done
          exit 1
