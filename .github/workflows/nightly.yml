# Hosted runners differ from night to night, so the baseline's commit is rebuilt and run in turns
# with tonight's. The cache keeps the archive, for the history page.
name: nightly

on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
    inputs:
      accept:
        description: Make this commit the baseline
        type: boolean
        default: false

permissions:
  contents: read

concurrency: nightly

jobs:
  performance:
    runs-on: ubuntu-latest
    container: gcc:16
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0

      - name: Build
        run: git config --global --add safe.directory "$PWD" && scripts/setup && make

      - uses: actions/cache/restore@v6
        with:
          path: nightly
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-

      - name: Build the baseline
        if: hashFiles('nightly/baseline/night.json') != '' && !inputs.accept
        run: |
          git worktree add "$RUNNER_TEMP/baseline" "$(jq -r .commit nightly/baseline/night.json)"
          make -C "$RUNNER_TEMP/baseline" build/gputrace-demo
          echo "AGAINST=$RUNNER_TEMP/baseline/build/gputrace-demo" >>"$GITHUB_ENV"

      - name: Trace and compare
        id: nightly
        env:
          ACCEPT: ${{ inputs.accept && '--accept' || '' }}
        run: scripts/nightly ${AGAINST:+--against "$AGAINST"} ${ACCEPT:+"$ACCEPT"}

      - name: Summarize
        if: ${{ !cancelled() && steps.nightly.outcome != 'skipped' }}
        run: cat nightly/latest/report.md >>"$GITHUB_STEP_SUMMARY"

      - uses: actions/cache/save@v6
        if: ${{ !cancelled() && steps.nightly.outcome != 'skipped' }}
        with:
          path: nightly
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() && steps.nightly.outcome != 'skipped' }}
        with:
          name: nightly
          path: |
            nightly/latest/
            nightly/history.html
