# shellcheck shell=bash
source "$ROOT/tests/e2e/lib.sh"

COUNTS='.shaders | [.compiled, .linked, .failed, .pending]'
PROGRAMS='[.shaders.programs[] | [.name, .used]] | sort'

route() {
    trace "${@:2}" "$APPS/shader_routes" "$1"
}

test_arb_objects() {
    route objects
    assert_report "$COUNTS" '[1,1,0,0]'
    assert_report "$PROGRAMS" '[["ancient",true]]'
}

test_assembly() {
    route assembly
    assert_report "$COUNTS" '[2,0,1,0]'
    assert_report '[.shaders.programs[] | [.failed, .used]] | sort' '[[false,true],[true,false]]'
    assert_report '.shaders.failures[0].log | contains("error")' true
}

test_pipeline() {
    route pipeline
    assert_report "$COUNTS" '[2,2,0,0]'
    assert_report '[.shaders.programs[].used]' '[true,true]'
}

test_saved_binary_keeps_its_identity() {
    route binary
    assert_report "$COUNTS" '[2,1,0,0]'
    assert_report '.shaders | [.binaries[], .app_cache_hit_rate]' '[2,1,1,0.5]'
    assert_report '[.shaders.programs[] | select(.used) | [.name, .from_binary]]' '[["tint",true]]'
}

test_spirv() {
    route spirv GPUTRACE_SHADER_SOURCES=1
    assert_report "$COUNTS" '[1,1,0,0]'
    assert_report '[.shaders.programs[].used]' '[true]'
    assert_status 2 "$GPUTRACE" warm "$(only_trace)"
    assert_contains stdout "came as a binary or SPIR-V"
}

test_parallel_compile() {
    route parallel
    assert_report "$COUNTS" '[4,2,0,3]'
    assert_report '[.shaders.programs[] | [.used, .ready_ms != null]] | sort' '[[false,false],[true,true]]'
    assert_report '.shaders.programs[] | select(.used) | [.ready_ms >= .link_ms, .keywords]' '[true,[]]'
}

test_failures_that_the_app_never_checked() {
    route failures
    assert_report '.shaders | [.compiled, .linked, .failed]' '[5,2,2]'
    assert_report '.shaders.failures[0] | [.step, .name, (.log | contains("missing"))]' \
        "[\"compile\",\"fragment shader 'broken'\",true]"
    assert_report '.shaders.failures[1] | [.step, (.log | contains("absent"))]' '["link",true]'
    assert_report '[.shaders.programs[] | select(.used) | .name]' '["tint"]'
}

test_loader_thread() {
    route loader
    assert_report '.shaders.programs[0] | [.built.thread_name, .first_use.thread != .built.thread]' \
        '["loader",true]'
}

test_threaded_driver() {
    needs_glthread
    route objects mesa_glthread=true
    assert_report "$COUNTS" '[1,1,0,0]'
    assert_report '[.driver.threaded, .shaders.driver_cache.hit_rate]' '[true,null]'
}

test_sources_stay_out_by_default() {
    route pipeline
    zstd -dc "$(only_trace)" >plain
    assert_lacks plain "void main"
    assert_status 2 "$GPUTRACE" warm "$(only_trace)"
    assert_contains stderr "GPUTRACE_SHADER_SOURCES=1"
}

test_a_texture_that_changed_is_seen_when_it_is_bound_again() {
    trace "$APPS/rebinding" textures
    zstd -dc "$(only_trace)" | grep -aE '^texture0_(format|wrap)=' | cut -d= -f2 | paste -sd' ' >states
    assert_equal 'RGBA8 MIRRORED_REPEAT,REPEAT R8 MIRRORED_REPEAT,REPEAT R8 CLAMP_TO_EDGE,REPEAT 0 REPEAT,REPEAT' "$(<states)"
}

test_a_new_state_is_seen_among_familiar_ones() {
    trace GPUTRACE_TARGET_FPS=1 MESA_SHADER_CACHE_DISABLE=true "$APPS/rebinding" states
    zstd -dc "$(only_trace)" | grep -aE '^(color_mask|texture0_format)=' | cut -d= -f2 | paste -sd' ' >states
    assert_equal '1,1,1,1 RGBA8 1,1,1,1 R8 0,1,1,1 RGBA8' "$(<states)"
    assert_report '[.passes[] | [.draws, .batchable_draws]]' '[[80,40]]'
}

test_programs_that_take_turns_have_their_own_states() {
    trace GPUTRACE_TARGET_FPS=1 MESA_SHADER_CACHE_DISABLE=true "$APPS/rebinding" turns
    assert_equal 2 "$(zstd -dc "$(only_trace)" | grep -ac '^color_mask=0,1,1,1')"
    assert_report '[.passes[] | [.draws, .program_switches, .batchable_draws]]' '[[80,40,40]]'
}

test_switches_among_many_programs_are_counted() {
    trace "$APPS/rebinding" programs
    assert_report '[.scenes[].program_switches] | add' 213
    assert_report '[.shaders.programs[] | select(.used)] | length' 70
}
