DEMO_OBJECTS := $(call objects_of,demo,$(call sources_in,demo))

# Tail calls would drop the demo's own functions from the call stacks in a report.
$(eval $(call compile_rule,demo,-fno-optimize-sibling-calls $(call package_flags,glew x11)))

all: $(BUILD)/gputrace-demo

$(BUILD)/gputrace-demo: $(DEMO_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ -Wl,--as-needed $(call package_libs,glew x11) -lm -o $@
