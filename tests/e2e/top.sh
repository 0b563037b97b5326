# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

pane() {
    tmux -u -S tmux.sock "$@"
}

shows() {
    pane capture-pane -p >screen
    grep -qE -- "$1" screen
}

start_demo() {
    env LD_PRELOAD="$SHIM" GPUTRACE_OUT="$PWD/out" "$DEMO" --size 32x32 --fps 60 --frames 100000 "$@" &
    app=$!
    trap 'kill -9 $app; pane kill-server' EXIT
    wait_until compgen -G 'out/*.gputrace'
}

test_panel() {
    start_demo --fault compile@10 --fault sleep@50
    assert_status 2 "$GPUTRACE" top "$app"
    assert_contains stderr "needs a terminal"
    pane new-session -d -x 120 -y 100 "'$GPUTRACE' top $app; echo status \$?; cat"
    wait_until shows 'Shaders: 52 compiled, 26 linked, 0 pending, 0 failed'
    wait_until shows "'water' \(CAUSTICS"
    wait_until shows ' ago  frame .* m?s  [a-z_]+ +[a-z]'
    pane send-keys s
    wait_until shows 'Saved snapshots/'
    pane send-keys o
    wait_until shows 'Sampling overdraw'
    pane resize-window -x 2 -y 2
    pane resize-window -x 60 -y 14
    wait_until shows '^q quit'
    kill -9 "$app"
    trap 'pane kill-server' EXIT
    wait_until shows 'The app has ended abruptly'
    pane send-keys s
    wait_until shows 'no longer running'
    pane send-keys q
    wait_until shows 'status 0'
}

test_no_such_app() {
    assert_status 2 "$GPUTRACE" top $$
    assert_contains stderr "not a traced app"
}
