.PHONY: test test-build
TEST_BUILD := $(BUILD)/tests
programs_of = $(patsubst tests/$(1)/%.c,$(TEST_BUILD)/$(2)/%,$(wildcard tests/$(1)/*$(3).c))

# Unit tests and tools: the analyzer with another main.
TESTED_SOURCES := $(sort $(filter-out analyzer/main.c,$(FORMAT_SOURCES) $(ANALYZER_SOURCES)) \
	$(wildcard tests/support/*.c))
TESTED_LIBS := $(ANALYZER_LIBS) $(call package_libs,cmocka libzstd) -lm
SANITIZE := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
UNIT_TESTS := $(call programs_of,unit,unit,_test) $(call programs_of,unit,sanitized,_test)
TEST_TOOLS := $(call programs_of,tools,tools)

ifndef ANALYZER_SOURCES
$(eval $(call compile_rule,analyzer,))
endif
$(eval $(call compile_rule,sanitized,$(ANALYZER_FLAGS) -Og $(SANITIZE)))

# The plain object brings whatever else the source needs, such as embedded files.
$(call objects_of,sanitized,$(TESTED_SOURCES)): $(BUILD)/obj/sanitized/%.o: $(BUILD)/obj/analyzer/%.o

# $(call tested_program,SOURCE_FOLDER,BUILD_FOLDER,VARIANT,LINK_FLAGS)
define tested_program
$(TEST_BUILD)/$(2)/%: $(BUILD)/obj/$(3)/tests/$(1)/%.o $(call objects_of,$(3),$(TESTED_SOURCES))
	@mkdir -p $$(@D)
	@echo link $$@
	@$$(CC) $$(CFLAGS) $$(LDFLAGS) $(4) $$^ $$(TESTED_LIBS) -o $$@
endef
$(eval $(call tested_program,unit,unit,analyzer))
$(eval $(call tested_program,tools,tools,analyzer))
$(eval $(call tested_program,unit,sanitized,sanitized,$(SANITIZE)))

# Test apps: GL programs that know nothing of gputrace.
TEST_APPS := $(call programs_of,apps,apps)
APP_LIBRARY := $(TEST_BUILD)/libapp.a
APP_LIBS = $(APP_LIBRARY) $(call package_libs,gl egl x11)

$(eval $(call compile_rule,apps,-Iinclude -O0 -fPIC))

$(APP_LIBRARY): $(call objects_of,apps,$(wildcard tests/apps/lib/*.c))
	@mkdir -p $(@D)
	$(RM) $@ && $(AR) rcs $@ $^

$(TEST_BUILD)/apps/%: $(BUILD)/obj/apps/tests/apps/%.o $(APP_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $< -Wl,--as-needed $(APP_LIBS) -lm -pthread -o $@

include $(wildcard tests/*/*.mk)

test-build: all $(UNIT_TESTS) $(TEST_TOOLS) $(TEST_APPS)

test: test-build
	BUILD=$(BUILD) tests/run
