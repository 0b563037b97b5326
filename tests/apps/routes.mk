$(TEST_BUILD)/apps/toolkits: APP_LIBS += -l:libSDL2-2.0.so.0 -l:libglfw.so.3 -l:libepoxy.so.0 -lGLEW

# The plainest app again, as a plugin that is linked to GLVND's libraries and not to libGL.
$(TEST_BUILD)/apps/triangles.so: $(call objects_of,apps,tests/apps/triangles.c) $(APP_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared $^ -lGLX -lOpenGL -lEGL -lX11 -o $@

test-build: $(TEST_BUILD)/apps/triangles.so
