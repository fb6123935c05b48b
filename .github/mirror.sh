#!/usr/bin/env bash
# The steps of the Pages workflow. Only a build that cannot run stops a deploy, so that a takedown
# always goes out. Anything else sets the output `trouble`, which fails the run afterwards.
set -euo pipefail

pith() {
  if [ -n "${PITH_JAR:-}" ]; then java -jar "$PITH_JAR" "$@"; else mvn -B -q exec:java -Dexec.args="$*"; fi
}

trouble() {
  echo "::error::$1"
  echo "trouble=true" >> "$GITHUB_OUTPUT"
}

record() {
  local subject="Record a checkpoint" command=(checkpoint) changes
  if [ "${REFRESH:-}" = true ]; then
    subject="Update the mirror"
    command=(update --fallback-base-url "$PAGES_URL")
  fi
  changes=$(mktemp)
  pith "${command[@]}" | tee "$changes" || trouble "${command[0]} reported a problem: see its output."

  git config user.name "github-actions[bot]"
  git config user.email "github-actions[bot]@users.noreply.github.com"
  git add --all
  # Even an empty commit counts as activity, without which GitHub stops a schedule after 60 days.
  { echo "$subject"; echo; tail -n 500 "$changes"; } | git commit --quiet --allow-empty --file -
  if ! { git pull --quiet --rebase && git push --quiet; }; then
    # An entry that is deployed but not stored would be written anew tomorrow, and look like a forgery.
    git rebase --abort 2>/dev/null || true
    git reset --quiet --hard '@{upstream}'
    trouble "The checkpoint could not be pushed, so the site is deployed without it."
  fi
}

build() {
  local status=0 flags=()
  if [ "${ALLOW_MASS_REMOVAL:-}" = true ]; then flags=(--allow-mass-removal); fi
  # out/ starts empty, so --live is what guards the deployed site and keeps what a rejected file held.
  pith build --output out --fallback-base-url "$PAGES_URL" --live "$PAGES_URL" "${flags[@]}" || status=$?
  # Maven's own failures have status 1 too, but leave no site.
  if [ "$status" -gt 1 ] || [ ! -f out/index.html ]; then exit 2; fi
  if [ "$status" -eq 1 ]; then trouble "The build rejected something. The site is deployed with what is good."; fi
}

audit() {
  # Caches may serve a mix of the old site and the new one for some minutes.
  for wait in ${AUDIT_WAITS:-20 120 480}; do
    sleep "$wait"
    if pith audit "$PAGES_URL" --sample 50; then return; fi
  done
  exit 1
}

case "${1:-}" in
  record) record ;;
  build) build ;;
  audit) audit ;;
  *) echo "usage: mirror.sh record|build|audit" >&2; exit 2 ;;
esac
