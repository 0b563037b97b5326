# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

test_run_records_and_summarises() {
    assert_status 0 "$GPUTRACE" run --out out --label 'build 7' --quiet -- \
        sh -c "cd / && $APPS/triangles egl-gles 10 3 >/dev/null && echo done"
    assert_equal 'done' "$(cat stdout)"
    assert_contains stderr '10 frames, 30 draws'
    assert_contains stderr "gputrace report $PWD/$(only_trace)"
    report ""
    assert_report '.label' 'build 7'
}

test_run_summarises_only_its_own_traces() {
    preloaded "$APPS/triangles" egl-gles 5 1
    assert_status 0 "$GPUTRACE" run --out out sh -c "$APPS/triangles egl-gles 6 1; $APPS/triangles glx-core 7 1"
    assert_equal 2 "$(grep -c '^In full' stderr)"
    assert_lacks stderr '5 frames'
}

test_run_ends_as_the_app_did() {
    assert_status 42 "$GPUTRACE" run sh -c 'exit 42'
    assert_contains stderr 'no trace'
    assert_status 137 "$GPUTRACE" run sh -c 'kill -KILL $$'
    assert_status 127 "$GPUTRACE" run -- ./absent
    assert_contains stderr 'cannot run ./absent'
    assert_equal '' "$(find "$TMPDIR" -name 'gputrace-run-*')"
}

test_run_passes_signals_on() {
    "$GPUTRACE" run bash -c 'trap "exit 9" TERM; touch ready; while sleep 0.02; do :; done' 2>log &
    wait_until test -e ready
    kill -TERM $!
    assert_status 9 wait $!
}

test_run_leaves_the_apps_arguments_alone() {
    assert_status 0 "$GPUTRACE" run --quiet 0 --guard printf '%s|' --help -- --out ''
    assert_equal '--help|--|--out||' "$(cat stdout)"
}

test_flags_override_variables_which_override_the_config() {
    printf '\xef\xbb\xbf{\r\n"soft": 3, "hard": [4, "menu:5"], "cooldown": 3, "label": "c", "quiet": true\r\n}' >config
    LD_PRELOAD=libm.so.6 GPUTRACE_SOFT=2 GPUTRACE_COOLDOWN=2 \
        "$GPUTRACE" run --config config --cooldown=1 env >variables 2>log
    assert_equal 'COOLDOWN=1 HARD=4,menu:5 LABEL=c QUIET=true SOFT=2' \
        "$(sed -n '/RUN_LIST/d; s/^GPUTRACE_//p' variables | sort | xargs)"
    assert_contains variables 'libgputrace.so:libm.so.6'
}

# refused TEXT ARGUMENT...
refused() {
    assert_status 2 "$GPUTRACE" run "${@:2}" -- touch ran
    assert_contains stderr "$1"
    [[ ! -e ran ]]
}

test_bad_settings_stop_the_run() {
    refused 'target_fps takes a number' --target-fps fast
    refused 'the nearest is --target-fps' --target_fps 30
    GPUTRACE_HARD=0 refused GPUTRACE_HARD
    echo '{"cooldwon": 1}' >config
    refused "the nearest is 'cooldown'" --config config
    printf '{\n"soft": 2,\n"hard" 3}' >config
    refused 'line 3' --config config
    refused 'out takes a folder' --out config/traces
}

test_the_docs_list_every_option_with_its_default() {
    sed -n 's/^OPTION(\([a-z_]*\), [a-z_]*, "\([^"]*\)".*/\1=\2/p' "$ROOT/format/options.def" >declared
    sed -n '/^| Option/,/^$/s/^| \W\([a-z_]*\)\W | *\([^ |]*\) *|.*/\1=\2/p' "$ROOT/docs/recording.md" >documented
    assert_contains declared target_fps=60
    diff declared documented
}
