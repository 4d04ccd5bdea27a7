name: Assayer
description: Finds the security flaws that a pull request brings in, and shows them on its changed lines.
inputs:
  path:
    description: The folder to scan.
    default: .
  since:
    description: Report only what is new since this commit. Empty reports everything.
    default: ${{ github.event.pull_request.base.sha }}
  fail-on:
    description: Fail on a finding this severe or worse (low, medium, high, critical or none). Empty takes the level from .assayer.toml.
    default: ""
  sarif-file:
    description: Also write every finding, new or not, to this file for code scanning.
    default: ""
runs:
  using: composite
  steps:
    - name: Build Assayer
      shell: bash
      working-directory: ${{ github.action_path }}
      run: node scripts/install.mjs && node scripts/build.mjs
    - name: Scan
      shell: bash
      env:
        SCANNED: ${{ inputs.path }}
        SINCE: ${{ inputs.since }}
        FAIL_ON: ${{ inputs.fail-on }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        scan() { node "$GITHUB_ACTION_PATH/dist/assayer.js" scan --cache-dir "$RUNNER_TEMP/assayer-cache" "$@" -- "$SCANNED"; }
        if [[ -n $SARIF_FILE ]]; then scan --fail-on none --format sarif --output "$SARIF_FILE"; fi
        scan ${SINCE:+"--since=$SINCE"} --fail-on none --format markdown >>"$GITHUB_STEP_SUMMARY"
        scan ${SINCE:+"--since=$SINCE"} ${FAIL_ON:+"--fail-on=$FAIL_ON"} --format github
