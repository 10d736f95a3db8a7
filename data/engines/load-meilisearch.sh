#!/bin/sh
# sh load-meilisearch.sh SERVER INDEX makes an index equal to this export. AUTHORIZATION may hold "Bearer KEY".
# It fills a new index and swaps the two, so searches go on, and a load that fails changes nothing.
set -eu
server=${1%/} index=$2 new=$2-$(date +%s)-$$ export=$(dirname "$0") parts=$(mktemp -d)

send() { # METHOD PATH [BODY [TYPE]]
  curl -sS --fail-with-body ${AUTHORIZATION:+-H "Authorization: $AUTHORIZATION"} -X "$1" "$server/$2" \
    ${3:+--data-binary "$3"} -H "Content-Type: application/${4:-json}"
}
finish() { # The server only queues a change, which may still fail.
  task=$(send "$@") && task=tasks/$(printf %s "$task" | jq .taskUid) || { echo "$task" >&2; return 1; }
  while answer=$(send GET "$task") && printf %s "$answer" | jq -e '.finishedAt == null' >/dev/null; do sleep 1; done
  [ "$(printf %s "$answer" | jq -r .status)" = succeeded ] || { echo "$answer" >&2; return 1; }
}
trap 'rm -r "$parts"; send DELETE "indexes/$new" >/dev/null 2>&1' EXIT

split -l 1000 "$export/entries.ndjson" "$parts/"
finish PATCH "indexes/$new/settings" "@$export/meilisearch.json"
for part in "$parts"/*; do
  [ ! -f "$part" ] || finish POST "indexes/$new/documents?primaryKey=id" "@$part" x-ndjson
done
send GET "indexes/$index" >/dev/null 2>&1 || finish POST indexes "{\"uid\": \"$index\"}"
finish POST swap-indexes "[{\"indexes\": [\"$index\", \"$new\"]}]"
