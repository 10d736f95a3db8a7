#!/bin/sh
# sh load-opensearch.sh SERVER INDEX makes an index equal to this export. AUTHORIZATION may hold that header's value.
# It fills a new index and moves the alias INDEX there, so searches go on, and a load that fails changes nothing.
set -eu
server=${1%/} index=$2 new=$2-$(date +%s)-$$ export=$(dirname "$0") parts=$(mktemp -d)

send() { # METHOD PATH [BODY]. A bulk request's status is 200 even if its lines fail.
  answer=$(curl -sS --fail-with-body ${AUTHORIZATION:+-H "Authorization: $AUTHORIZATION"} -X "$1" "$server/$2" \
    ${3:+--data-binary "$3"} -H "Content-Type: application/json") &&
    printf %s "$answer" | jq -e '.errors != true' >/dev/null || { echo "$answer" >&2; return 1; }
}
unused=$new
trap 'rm -r "$parts"; [ -z "$unused" ] || send DELETE "$unused?ignore_unavailable=true"' EXIT

jq -c '{index: {_id: .id}}, .' "$export/entries.ndjson" >"$parts/all"
split -l 2000 "$parts/all" "$parts/part"
send PUT "$new" "@$export/opensearch.json"
for part in "$parts"/part*; do
  [ ! -f "$part" ] || send POST "$new/_bulk?refresh=true&filter_path=errors,items.*.error" "@$part"
done
send PUT _scripts/kb "@$export/opensearch-query.json"
send GET "$index/_settings?ignore_unavailable=true"
old=$(printf %s "$answer" | jq -r 'keys | join(",")')
# INDEX may also be a plain index, which has to give up its name in the same step.
send POST _aliases "$(printf %s "$answer" | jq --arg alias "$index" --arg new "$new" '{actions: [
  (keys[] | if . == $alias then {remove_index: {index: .}} else {remove: {index: ., $alias}} end),
  {add: {index: $new, $alias}}]}')"
[ "$old" = "$index" ] && unused= || unused=$old
sleep 2 # Searches that began on the old index end before it is deleted.
