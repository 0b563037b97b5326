KHRONOS_API ?= /usr/share/khronos-api
GENERATOR_SOURCES := $(call sources_in,shim/generator)
SHIM_SOURCES := $(filter-out $(GENERATOR_SOURCES),$(call sources_in,shim)) $(FORMAT_SOURCES) \
	$(BUILD)/generated/hooks.c
# Vectorised, a hook would load its constants from another page.
SHIM_FLAGS := -fPIC -fvisibility=hidden -ffunction-sections -fno-plt -fno-tree-slp-vectorize \
	-include shim/base/glibc.h
# Lets HOT functions inline across files. In one piece, because glibc.h's pins are top-level asm.
SHIM_LTO := -flto -flto-partition=one
# zstd is static and hidden, so that neither an app's copy nor the driver's can capture it. libdl
# and libpthread are named for glibc before 2.34. Plain -Bsymbolic would put the shim first in its
# own RTLD_DEFAULT lookups.
SHIM_LINK := -shared -Wl,-soname,libgputrace.so,-z,defs,-z,nodelete,--gc-sections \
	-Wl,-Bsymbolic-functions,--version-script=shim/exports.map \
	-Wl,--exclude-libs,ALL,--no-as-needed -l:libzstd.a -l:libdl.so.2 -l:libpthread.so.0

$(eval $(call compile_rule,generator,$(call package_flags,glib-2.0)))

$(BUILD)/generate-hooks: $(call objects_of,generator,$(GENERATOR_SOURCES))
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(call package_libs,glib-2.0) -o $@

$(BUILD)/generated/hooks.c: $(BUILD)/generate-hooks $(KHRONOS_API)/gl.xml $(KHRONOS_API)/glx.xml \
		shim/hooks/egl.xml $(sort $(wildcard shim/hooks/*.tbl))
	@mkdir -p $(@D)
	$^ > $@

# $(call shim_variant,VARIANT,OUTPUT,FLAGS): a build of the shim, compiled and linked with FLAGS
define shim_variant
$(call compile_rule,$(1),$(SHIM_FLAGS) $(3))

# Thousands of small wrappers: debug information or LTO would double the build time.
$(call objects_of,$(1),$(BUILD)/generated/hooks.c): CFLAGS += -g0
$(call objects_of,$(1),$(BUILD)/generated/hooks.c): SHIM_LTO :=

$(2): $(call objects_of,$(1),$(SHIM_SOURCES)) shim/exports.map
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) $(3) $$(LDFLAGS) $$(filter %.o,$$^) $$(SHIM_LINK) -o $$@
endef

$(eval $(call shim_variant,shim,$(BUILD)/libgputrace.so,$$(SHIM_LTO)))

all: $(BUILD)/libgputrace.so
