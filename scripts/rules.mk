.PHONY: lint lint-format lint-tidy lint-shell format
C_FILES := $(sort $(shell find $(wildcard analyzer bench demo format include shim tests) -name '*.[ch]'))
SHELL_FILES := $(shell grep -rlE --exclude="*.md" '^.(!/.*sh| shellcheck shell=.*)$$' \
	$(wildcard .ci bench packaging scripts tests))
TIDY_FLAGS := $(BASE_FLAGS) $(WARNINGS) -Iinclude $(call package_flags,glib-2.0 libcjson libpng ncursesw)

lint: lint-format lint-tidy lint-shell

lint-format:
	clang-format-22 --dry-run --Werror $(C_FILES)

format:
	clang-format-22 -i $(C_FILES)

lint-shell:
	shellcheck -x $(SHELL_FILES)

lint-tidy: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES)))

$(BUILD)/tidy/%.ok: %.c .clang-tidy | $(GENERATED_HEADERS)
	@mkdir -p $(@D)
	@echo clang-tidy $<
	@clang-tidy-22 --quiet $< -- $(TIDY_FLAGS) 2>$@.log || { cat $@.log; false; }
	@$(CC) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $(@:.ok=.d) $<
	@touch $@

.PHONY: demo
demo: all
	@BUILD=$(BUILD) scripts/demo
