#!/bin/sh
# Runs the tests of pull requests against a real Gitea and the GitHub mock. Arguments go to vitest.
set -eu

cd "$(dirname "$0")/.."
# GitHub's descriptions of its API take 400 MB, so only these tests install them.
descriptions='@octokit/openapi@24.0.0 @octokit/graphql-schema@15.26.1'
cache=$PWD/node_modules/.cache/github-api

if [ "$(cat "$cache/installed" 2>/dev/null)" != "$descriptions" ]; then
  mkdir -p "$cache"
  # shellcheck disable=SC2086 # one argument for each package
  npm install --prefix "$cache" --no-audit --no-fund --save-exact $descriptions >&2
  echo "$descriptions" >"$cache/installed"
fi

set -- node_modules/.bin/vitest run --project forge "$@"
# A Gitea that `npm run gitea` has started is used as it is.
if [ -n "${TASUKI_TEST_GITEA_URL:-}" ]; then exec "$@"; fi
exec node scripts/gitea.mjs "$@"
