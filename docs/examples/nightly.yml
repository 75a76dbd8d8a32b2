# Copy this to .github/workflows/tasuki.yml. Each night it turns the issues labelled `tasuki` into pull requests,
# and answers CI and reviewers on those that are open. It keeps nothing between nights.
name: Tasuki

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:

# Two runs at once would both pay for the same issue.
concurrency:
  group: tasuki

permissions:
  contents: write
  issues: write
  pull-requests: write
  actions: read
  checks: read
  statuses: read

jobs:
  night:
    runs-on: ubuntu-latest
    timeout-minutes: 330
    steps:
      - uses: actions/checkout@v5
        with:
          # The token would stay in git's config, which agents can read.
          persist-credentials: false

      - uses: actions/setup-node@v5
        with:
          node-version: 22

      - name: Install Tasuki and its sandbox
        env:
          # A repository variable: the URL of the file that `npm pack` makes in a clone of Tasuki.
          TASUKI_PACKAGE: ${{ vars.TASUKI_PACKAGE }}
        run: |
          npm install --global "${TASUKI_PACKAGE:?Set the repository variable TASUKI_PACKAGE}"
          sudo apt-get update
          sudo apt-get install --yes bubblewrap socat ripgrep
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          git config --global user.name 'github-actions[bot]'
          git config --global user.email '41898282+github-actions[bot]@users.noreply.github.com'

      - name: Run
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          # What the job's own token pushes starts no workflow. For CI to run, store a token of another account.
          GITHUB_TOKEN: ${{ secrets.TASUKI_TOKEN || github.token }}
        run: |
          code=0
          tasuki exec run --auto --issues tasuki --parallel 2 --until 4h --max-cost 20 || code=$?
          tasuki exec status
          # 75: the rest waits for a person, a limit or the forge, and the next night takes it up.
          if [ "$code" = 75 ]; then echo '::warning::The run was paused.'; else exit "$code"; fi
