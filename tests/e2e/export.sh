# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

# exported FORMAT [FLAG...]: exports a known trace, whose names are $NAME, to the file stdout.
exported() {
    "$TOOLS/page_trace" trace small "${NAME:-boss}"
    assert_status 0 "$GPUTRACE" export --format "$@" trace
}

# cells WINDOW FRAME COLUMN...
cells() {
    awk -F, -v window="$1" -v frame="$2" -v names="${*:3}" '
        NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; count = split(names, wanted, " ") }
        $1 == window && $2 == frame { for (i = 1; i <= count; i++) printf "%s|", $column[wanted[i]] }
    ' stdout
}

# slices TRACK FILTER EXPECTED: filters the array of the slices on tracks of that name.
slices() {
    assert_json stdout "(.traceEvents | map(select(.name == \"thread_name\" and
        (.args.name | startswith(\"$1\"))).tid)) as \$ids |
        .traceEvents | map(select(.ph == \"X\" and (.tid | IN(\$ids[])))) | $2" "$3"
}

test_csv_has_a_row_for_each_frame() {
    exported csv
    assert_equal 451 "$(wc -l <stdout)"
    assert_equal 38 "$(awk -F, '{ print NF }' stdout | sort -u)"
    assert_equal '1090|menu|shader_first_use|90|1|80|10|' \
        "$(cells 1 100 time_ms scene hitch frame_ms gpu_ms shader_first_use_ms app_cpu_ms)"
    assert_equal 'boss||10|0.5|' "$(cells 1 399 scene hitch draws swap_ms)"
    assert_equal '20||||0|' "$(cells 2 7 frame_ms gpu_ms gpu_compute_ms vertices draws)"
}

test_csv_columns_are_documented() {
    exported csv
    local column
    for column in $(head -1 stdout | tr , ' '); do
        assert_contains "$ROOT/docs/export.md" "\`$column\`"
    done
}

test_csv_text_is_never_a_formula() {
    NAME=$' =1+1,"x"\n' exported csv
    assert_contains stdout ",\"' =1+1,\"\"x\"\"\\x0a\","
    assert_equal 451 "$(wc -l <stdout)"
}

test_window_and_time_range() {
    exported csv --window 1 --from 1 --to 1.1
    assert_equal '100 101' "$(tail -n +2 stdout | cut -d, -f2 | xargs)"
    exported perfetto --from 0.995 --to 1.1
    slices Frames 'map(.name)' '["Frame 99","Frame 100","Frame 101"]'
    slices 'GL calls' length 0
}

test_perfetto_tracks() {
    exported perfetto
    slices Frames '[length, (.[100] | .name, .ts, .dur), (.[-1].args | has("gpu_ms"))]' \
        '[450,"Frame 100",1000000,90000,false]'
    slices Scenes 'map([.name, .ts, .dur])' \
        '[["menu",0,2080000],["boss",2080000,2050000],["boss",4130000,1000000]]'
    slices Hitches 'map([.name, .args.frame])' '[["shader_first_use",100],["texture_upload",300]]'
    slices 'GL calls' 'sort_by(.ts) | map([.name, .ts, .dur])' \
        '[["glTexImage2D",3080100,50000],["swap",4129500,500]]'
    slices Shaders 'map([(.name | sub(" .boss.*"; "")), .dur])' '[["link",50],["first use",80000]]'
    slices 'GPU passes' '[length, (.[-1] | .name, .ts, .dur)]' '[400,"boss",4122500,1000]'
}

test_perfetto_text_stays_text() {
    NAME=$'a"\\\e\xff' exported perfetto
    assert_json stdout '.traceEvents[] | select(.ph == "i").name' 'a"\\x1b\xff'
}

test_mangohud_log() {
    NAME='=GPU (a, "b")' exported mangohud
    assert_contains stderr 'window 1 of 2'
    assert_equal "os,cpu,gpu,ram,kernel,driver,cpuscheduler
Linux,Synthetic CPU,'=GPU (a b),8388608,,'=GPU (a b),
fps,frametime,cpu_load,cpu_power,gpu_load,cpu_temp,gpu_temp,gpu_core_clock,gpu_mem_clock,\
gpu_vram_used,gpu_power,ram_used,swap_used,process_rss,cpu_mhz,elapsed
100,10,25,0,10,0,0,0,0,0,0,0,0,0,0,10000000" "$(head -4 stdout)"
    assert_equal 403 "$(wc -l <stdout)"
    assert_contains stdout 11.111,90,25,
}

test_cut_and_empty_traces() {
    "$TOOLS/page_trace" empty empty
    assert_status 0 "$GPUTRACE" export --format perfetto empty
    slices Frames length 0
    assert_status 0 "$GPUTRACE" export --format mangohud empty
    assert_contains stderr 'no frames'
    "$TOOLS/page_trace" trace small boss
    truncate -s -1000 trace
    assert_status 0 "$GPUTRACE" export --format csv trace
    assert_contains stderr incomplete
    assert_equal '90|' "$(cells 1 100 frame_ms)"
}

test_bad_requests_write_nothing() {
    exported csv -o good.csv
    cp trace before
    local flags
    for flags in '' '--format xml' '--format csv --window 3' '--format csv --from 99' \
        '--format csv --from 2 --to 1'; do
        # shellcheck disable=SC2086
        assert_status 2 "$GPUTRACE" export $flags -o good.csv trace
    done
    assert_equal 451 "$(wc -l <good.csv)"
    assert_status 2 "$GPUTRACE" export --format csv -o trace trace
    cmp trace before
    assert_status 2 "$GPUTRACE" export --format csv -o /dev/full trace
    assert_contains stderr 'No space left'
}
