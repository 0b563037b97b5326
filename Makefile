# Each folder's rules.mk adds its own targets. Sources are found by wildcard.
BUILD ?= build
OLDEST_GCC := 16
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 \
	$(if $(CI),-Werror)
BASE_FLAGS := -std=c23 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. --embed-dir=. -I$(BUILD)/generated
MAKEFLAGS += --no-builtin-rules -j$(shell nproc)
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean

# Libraries' headers count as system headers, so that warnings are about our code alone.
package_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1)))
package_libs = $(shell pkg-config --libs $(1))
sources_in = $(sort $(shell find $(1) -name '*.c'))

# Checked only before compiling, so that `sudo make install` needs no compiler.
$(BUILD)/compiler.ok:
	@[ "$$($(CC) -dumpversion | cut -d . -f 1)" -ge $(OLDEST_GCC) ] || \
		{ echo "gputrace needs GCC $(OLDEST_GCC) or newer, and $(CC) is not; set CC" >&2; false; }
	@mkdir -p $(@D) && touch $@

# $(call compile_rule,VARIANT,FLAGS): X.c becomes $(BUILD)/obj/VARIANT/X.o
define compile_rule
$(BUILD)/obj/$(1)/%.o: %.c | $(BUILD)/compiler.ok
	@mkdir -p $$(@D)
	$$(CC) $$(BASE_FLAGS) $$(WARNINGS) $$(CPPFLAGS) $$(CFLAGS) $(2) -MMD -MP -c $$< -o $$@
endef
objects_of = $(patsubst %.c,$(BUILD)/obj/$(1)/%.o,$(2))

include $(wildcard $(addsuffix /rules.mk,format shim analyzer demo tests bench packaging scripts))

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD) -name '*.d' 2>/dev/null)
