ANALYZER_PACKAGES := glib-2.0 libcjson libdw libpng ncursesw libzstd libdeflate
ANALYZER_SOURCES := $(filter-out analyzer/main.c,$(call sources_in,analyzer))
# ncurses asks for feature macros that _GNU_SOURCE already gives.
ANALYZER_FLAGS := $(filter-out -D%,$(call package_flags,$(ANALYZER_PACKAGES)))
# libstdc++ is for its demangler.
ANALYZER_LIBS := -Wl,--as-needed $(call package_libs,$(ANALYZER_PACKAGES)) -lm -l:libstdc++.so.6

$(eval $(call compile_rule,analyzer,$(ANALYZER_FLAGS)))
# Link these as objects, never as an archive: nothing refers to a verb, section or finding by name.
ANALYZER_OBJECTS := $(call objects_of,analyzer,$(ANALYZER_SOURCES) $(FORMAT_SOURCES))

all: $(BUILD)/gputrace

$(BUILD)/gputrace: $(call objects_of,analyzer,analyzer/main.c) $(ANALYZER_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(ANALYZER_LIBS) -o $@
