name: trajkit check
description: Lint the logs of AI agents, and fail the job on a proved fault.
branding:
  icon: check-circle
  color: blue

inputs:
  traces:
    description: Files, folders or globs, separated by spaces. Give one a line if a path holds a space.
    required: true
  tools:
    description: The path of a tools.json.
  format:
    description: A TraceLint format name. By default the source is detected.
  rules:
    description: The rules to run, such as R1,R2a. By default all run.
  sarif:
    description: Where to write a SARIF report.
  args:
    description: More arguments for `trajkit check`, separated by spaces, or one a line. Quotes have no meaning.
  version:
    description: Not used. It is accepted so that a TraceLint step still runs.
    deprecationMessage: The version of trajkit is the one after the @ in `uses`.

runs:
  using: composite
  steps:
    - name: Build trajkit
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && node scripts/set-up.mjs

    - name: Check the traces
      shell: bash
      # An expression inside `run` would let an input be run as code.
      env:
        TRACES: ${{ inputs.traces }}
        TOOLS: ${{ inputs.tools }}
        FORMAT: ${{ inputs.format }}
        RULES: ${{ inputs.rules }}
        SARIF: ${{ inputs.sarif }}
        ARGS: ${{ inputs.args }}
      run: |
        # The bash of macOS has no globstar.
        shopt -s globstar 2>/dev/null || true
        split_as() { if [[ "$1" == *$'\n'* ]]; then IFS=$'\n'; else IFS=$' \t'; fi; }
        split_as "$TRACES"; traces=($TRACES)
        set -f
        split_as "$ARGS"; args=($ARGS)
        node "$GITHUB_ACTION_PATH/dist/cli.js" check ${TOOLS:+--tools "$TOOLS"} ${FORMAT:+--format "$FORMAT"} \
          ${RULES:+--rules "$RULES"} ${SARIF:+--sarif "$SARIF"} "${args[@]}" -- "${traces[@]}"
