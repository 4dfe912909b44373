# Stands in for the trajkit command. Usage: flaky-trajkit.sh STATE_FOLDER NODE CLI ARGUMENT...
# It fails one conversion after its tables are written.
state=$1
shift
shard=$(printf '%s\n' "$@" | sed -n 's/^--shard=//p')
[ -z "$shard" ] && exec "$@"

# On a busy machine one executor could finish every task before the other has started, so each waits for the other.
# Spark runs an executor in a folder that is named after its id.
touch "$state/executor-$(basename "$PWD")"
for _ in $(seq 300); do
  [ -e "$state/executor-0" ] && [ -e "$state/executor-1" ] && break
  sleep 0.2
done

if [ "$3 $shard" = "convert 3/3" ] && mkdir "$state/failed" 2> /dev/null; then
  "$@"
  exit 137
fi
exec "$@"
