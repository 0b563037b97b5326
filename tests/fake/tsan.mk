# The shim and an app under ThreadSanitizer. At -O0 it also shows that nothing rests on a tail call.
TSAN := -O0 -fsanitize=thread
$(eval $(call shim_variant,tsan,$(TEST_BUILD)/fake-tsan/libgputrace.so,$$(TSAN)))

# The sanitizer calls dlsym before it is ready for instrumented code.
$(call objects_of,tsan,$(addprefix shim/entry/,dispatch.c libraries.c lookup.c)): TSAN := -O0

$(TEST_BUILD)/fake-tsan/crowd: $(call objects_of,fake,tests/fake/apps/crowd.c) \
		$(TEST_BUILD)/fake-tsan/libgputrace.so $(TEST_BUILD)/fake/libEGL.so.1
	$(CC) $(CFLAGS) $(LDFLAGS) $(TSAN) $< -L$(@D) -Wl,--no-as-needed -lgputrace \
		$(TEST_BUILD)/fake/libEGL.so.1 -Wl,-rpath,'$$ORIGIN:$$ORIGIN/../fake' -o $@

test-build: $(TEST_BUILD)/fake-tsan/crowd
