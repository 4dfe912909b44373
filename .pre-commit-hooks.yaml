- id: trajkit-check
  name: trajkit check
  description: Lint the logs of AI agents. Set `files` if yours are not in a folder named traces.
  entry: scripts/pre-commit-hook.mjs check
  language: script
  files: (^|/)traces/.*\.jsonl?$
  # One process writes one report, and has its own workers.
  require_serial: true
