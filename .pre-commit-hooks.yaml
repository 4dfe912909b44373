- id: trajkit-check
  name: trajkit check
  description: Lint the logs of AI agents. Set `files` if yours are not in a folder named traces.
  entry: trajkit check
  language: node
  files: (^|/)traces/.*\.jsonl?$
  # One process writes one report, and has its own workers.
  require_serial: true
