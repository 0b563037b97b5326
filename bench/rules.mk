.PHONY: bench bench-build
BENCHMARKS ?= calls shim gpu-times games analyzer outputs gate-speed verbs

$(eval $(call compile_rule,bench,-Iinclude -fPIC))

$(BUILD)/bench/pause: $(BUILD)/obj/bench/bench/apps/pause.o $(BUILD)/tests/fake/libEGL.so.1
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -Wl,-rpath,'$$ORIGIN/../tests/fake' -o $@

$(BUILD)/bench/%.so: $(BUILD)/obj/bench/bench/preloads/%.o
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-Bsymbolic $< -o $@

$(BUILD)/bench/%: $(BUILD)/obj/bench/bench/apps/%.o $(APP_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $< -Wl,--as-needed $(APP_LIBS) -lm -o $@

bench-build: all $(TEST_TOOLS) $(TEST_APPS) $(BUILD)/tests/fake/wall $(BUILD)/tests/fake/marathon \
	$(patsubst bench/preloads/%.c,$(BUILD)/bench/%.so,$(wildcard bench/preloads/*.c)) \
	$(patsubst bench/apps/%.c,$(BUILD)/bench/%,$(wildcard bench/apps/*.c))

bench: bench-build
	@set -e; for name in $(BENCHMARKS); do printf '\n== bench/%s\n' $$name; BUILD=$(BUILD) bench/$$name; done
