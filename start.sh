#!/bin/sh
# Opens trajkit's page, or runs the command that follows.
scripts=$(dirname "$0")/scripts

if command -v node > /dev/null && node "$scripts/check-node.cjs"; then
  # Only a window that was opened by a double click needs to be held open.
  if [ $# -gt 0 ] || [ ! -t 0 ]; then exec node "$scripts/start.mjs" "$@"; fi
  node "$scripts/start.mjs"
  status=$?
else
  cat "$scripts/get-node.txt" >&2
  status=2
fi

# 130 is Ctrl+C, the usual way to stop.
if [ -t 0 ] && [ $# -eq 0 ] && [ $status -ne 0 ] && [ $status -ne 130 ]; then
  printf '\nPress Enter to close. 按回车键关闭。' >&2
  read -r _
fi
exit $status
