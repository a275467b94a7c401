# A bot that goes wrong in the way that its argument names. It lists its processes in the file `pids`.

echo $$ >>pids
echo "last words" >&2
hang() {
  sleep 1000 &
  echo $! >>pids
  : >hanging
  wait
}
suggest() { echo '{"type":"suggestion","moves":['"$1"']}'; }
at() { echo '{"location":{"type":"'"$1"'","orientation":"north","x":'"$2"',"y":'"$3"'},"spin":"'"$4"'"}'; }

case $1 in
  mute) hang ;;
  deaf | fickle) features='"stacklab_candidates"' ;;
  stubborn) trap '' HUP INT TERM ;;
esac
echo '{"type":"info","name":"Faulty","version":"1","author":"Stacklab","features":['"$features"']}'
read -r rules
case $1 in
  picky) echo '{"type":"error","reason":"unsupported_rules"}' ;;
  *) echo '{"type":"ready"}' ;;
esac
# It answers unasked, for a queue of O's, until its input is full.
if [ "$1" = deaf ]; then
  for y in 0 2 4 6 8 10; do for x in 0 2 4 6; do suggest "$(at O $x $y none)"; done; done
  hang
fi

while read -r message; do
  case $message in *'"suggest"'*) ;; *) continue ;; esac
  case $1 in
    crash) exit 3 ;;
    signal) kill -s KILL $$ ;;
    leave) exit 0 ;;
    close) exec >&- && hang ;;
    hang | stubborn) hang ;;
    chatter) echo "thinking..." ;;
    flood) yes '{"type":"status"}' ;;
    blank) yes '' ;;
    endless) yes | tr -d '\n' ;;
    shout) yes "last words" >&2 ;;
    malformed) echo '{"type":"suggestion","moves":3}' ;;
    nothing) suggest "" ;;
    shapeless) suggest '"left"' ;;
    floating) suggest "$(at O 4 9 none)" ;;
    outside) suggest "$(at O 2147483647 0 none)" ;;
    stranger) suggest "$(at T 4 0 none)" ;;
    # It takes the first candidate once, and crashes when it is asked again.
    fickle)
      [ "$played" ] && exit 3
      played=${message#*'"move":'}
      suggest "${played%%,\"hold\"*}"
      ;;
    # These play one O well: after some bad moves, and when asked again.
    second) suggest "null,$(at O 4 9 none),$(at O 4 0 none)" ;;
    slow) suggest "$ready" && ready=$(at O 4 0 none) ;;
  esac
done
