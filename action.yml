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
    description: >-
      More arguments for `trajkit check`, separated by spaces, or one a line. A line may hold a flag with its value,
      which may hold spaces. Quotes have no meaning.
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
        # The bash of macOS has no globstar, so there trajkit expands the patterns itself.
        shopt -s globstar 2>/dev/null || set -f
        # Puts the lines of $1 that are not blank into `lines`, without the space around them. A carriage return is space.
        lines_of() {
          lines=()
          local line text='[^[:space:]](.*[^[:space:]])?'
          while IFS= read -r line; do
            if [[ $line =~ $text ]]; then lines+=("${BASH_REMATCH[0]}"); fi
          done <<< "$1"
        }
        args=()
        add_option() { lines_of "$2"; if [[ ${#lines[@]} -gt 0 ]]; then args+=("$1" "${lines[@]}"); fi; }
        # A line of flags is cut before each of them, and what follows a flag is one value.
        add_line() {
          local several='^(-.*[^[:space:]])[[:space:]]+(--[a-z].*)$' pair='^(-[^[:space:]=]+)[[:space:]]+(.*)$'
          if [[ $1 =~ $several ]]; then set -- "${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}"; add_line "$1"; add_line "$2"
          elif [[ $1 =~ $pair ]]; then args+=("${BASH_REMATCH[1]}" "${BASH_REMATCH[2]}")
          else args+=("$1"); fi
        }
        add_option --tools "$TOOLS"
        add_option --format "$FORMAT"
        add_option --rules "$RULES"
        add_option --sarif "$SARIF"
        if [[ $ARGS == *$'\n'* ]]; then
          lines_of "$ARGS"
          for line in "${lines[@]}"; do add_line "$line"; done
        else
          IFS=$' \t\r' read -ra words <<< "$ARGS"
          args+=("${words[@]}")
        fi
        lines_of "$TRACES"
        if [[ $TRACES == *$'\n'* ]]; then IFS=$'\n'; fi
        traces=(${lines[@]})
        node "$GITHUB_ACTION_PATH/dist/cli.js" check "${args[@]}" -- "${traces[@]}"
