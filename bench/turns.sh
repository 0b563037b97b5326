# shellcheck shell=bash disable=SC2154
# Copies of an app that draw in turn, so that a noisy machine slows them all alike; apps/turns.h is
# their half. The script defines `play TOOL PREFIX...`, which runs a copy behind that prefix.

# start SOLO_FRAMES TURN_FRAMES TOOL...: seats one copy for each tool, in a ring. Each has its own X
# server, because on a shared one only the top window pays for being shown.
start() {
    local tool before=${*: -1}
    turn=$2 seats=("${@:3}")
    rm -rf "$work/out" "$work/players"
    mkdir "$work/out"
    for tool in "${seats[@]}"; do
        mkdir -p "$work/players/$tool" && mkfifo "$work/players/$tool/turn" && : >"$work/players/$tool/frames"
    done
    for tool in "${seats[@]}"; do
        ln -s "../$tool" "$work/players/$before/next"
        before=$tool
    done
    for tool in "${seats[@]}"; do
        # The wait for a turn must not look like a hitch.
        # shellcheck disable=SC2016
        PLAYER=$work/players/$tool SOLO_FRAMES=$1 TURN_FRAMES=$turn GPUTRACE_TARGET_FPS=1 play "$tool" \
            "$root/scripts/with-xvfb" sh -c 'echo $$ >"$PLAYER/pid" && exec "$@"' - >>"$work/log" 2>&1 &
    done
    exec {first_turn}<>"$work/players/$3/turn"
    echo >&"$first_turn"
}

stop() {
    [[ ${first_turn-} ]] || return 0
    cat "$work"/players/*/pid | xargs kill -KILL || true
    wait
    exec {first_turn}>&-
    unset first_turn
}
trap 'stop; rm -rf "$work"' EXIT

# The turns that every copy has finished.
turns_taken() {
    echo $(($(wc -l <"$work/players/${seats[-1]}/frames") / (turn - 1)))
}

# await TURNS
await() {
    local deadline=$((SECONDS + 120))
    while (($(turns_taken) < $1)); do
        ((SECONDS < deadline)) || { echo "$0: a copy drew too few frames" >&2 && exit 1; }
        sleep 0.25
    done
}

# keep_turns CASE FIRST COUNT: stops after these turns, and keeps the mean frame of each.
keep_turns() {
    local tool
    await $(($2 + $3))
    stop
    for tool in "${seats[@]}"; do
        jq -s --argjson n $((turn - 1)) \
            "{turns_us: [range($2; $2 + $3) as \$i | .[\$i * \$n:(\$i + 1) * \$n] | add / length / 1000]}" \
            "$work/players/$tool/frames" | keep "$1" "$tool"
    done
}

# in_usual_turn CASE FILTER: the filter sees one turn, with a key for each tool. The median is taken,
# because the machine's stalls hit single turns.
in_usual_turn() {
    figure "[map(select(.case == \"$1\") | [{(.tool): .turns_us[]}]) | transpose[] | add | $2]
        | sort | (.[length / 2 | floor] + .[(length - 1) / 2 | floor]) / 2"
}
