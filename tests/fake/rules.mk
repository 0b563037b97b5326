FAKE_FUNCTIONS := $(BUILD)/generated/fake_functions.h
GENERATED_HEADERS += $(FAKE_FUNCTIONS)

$(FAKE_FUNCTIONS):
	@mkdir -p $(@D)
	{ printf '#include <%s>\n' EGL/egl.h GL/glcorearb.h | $(CC) -DGL_GLEXT_PROTOTYPES -E -; \
	  echo ' eglSwapBuffersWithDamageKHR ('; } | \
	sed -nE '/GetProcAddress/d; /gl\w+[A-Z]{2} \(.+/d; s/.*[ *](e?gl)([A-Z]\w+) \(.*/FUNCTION(\1, \2)/p' >$@

# $(call fake_variant,NAME,FLAGS): the driver and its apps, in $(TEST_BUILD)/NAME
define fake_variant
$(call compile_rule,$(1),-Iinclude -fPIC -fno-semantic-interposition $(2))

$(call objects_of,$(1),tests/fake/driver/lookup.c): $(FAKE_FUNCTIONS)

$(TEST_BUILD)/$(1)/libEGL.so.1: $(call objects_of,$(1),$(wildcard tests/fake/driver/*.c))
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) $$(LDFLAGS) $(2) -shared -Wl,-Bsymbolic,-soname,$$(@F) $$^ -o $$@
	ln -sf $$(@F) $$(@D)/libGLESv2.so.2

$(TEST_BUILD)/$(1)/%: $(BUILD)/obj/$(1)/tests/fake/apps/%.o $(TEST_BUILD)/$(1)/libEGL.so.1
	$$(CC) $$(CFLAGS) $$(LDFLAGS) $(2) -rdynamic -Wl,--as-needed $$^ \
		-Wl,-rpath,'$$$$ORIGIN' -lm -pthread -o $$@

$(TEST_BUILD)/$(1)/%.so: $(BUILD)/obj/$(1)/tests/fake/libraries/%.o
	@mkdir -p $$(@D)
	$$(CC) $$(CFLAGS) $$(LDFLAGS) $(2) -shared -Wl,-Bsymbolic $$^ -o $$@
endef
$(eval $(call fake_variant,fake,))

test-build: $(call programs_of,fake/apps,fake) $(addsuffix .so,$(call programs_of,fake/libraries,fake))
