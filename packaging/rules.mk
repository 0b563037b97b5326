.PHONY: install uninstall deb shims
PREFIX ?= /usr/local
MULTIARCH := $(shell $(CC) -print-multiarch)

# The loader expands $LIB in LD_PRELOAD to one of these folders, by the process's word size. They
# have the same names under build/ and under PREFIX. Debian has two 32-bit loaders, which differ.
SHIM_FOLDER := $(patsubst %/,%,lib/$(MULTIARCH))
SHIM32_FOLDER := lib/i386-linux-gnu
SHIM32_ALIAS := lib32
# Set SHIM32= to leave the 32-bit shim out.
SHIM32 ?= $(and $(filter x86_64-linux-gnu,$(MULTIARCH)),$(wildcard /usr/$(SHIM32_FOLDER)/libzstd.a))
# A GCC that was built without multilib borrows the system's 32-bit start files and libgcc.
M32 := -m32 -Wno-psabi $(addprefix -B,/usr/$(SHIM32_ALIAS) /usr/$(SHIM32_FOLDER) \
	$(lastword $(wildcard /usr/lib/gcc/$(MULTIARCH)/*/32)))
SHIM_FOLDERS := $(SHIM_FOLDER) $(if $(SHIM32),$(SHIM32_FOLDER) $(SHIM32_ALIAS))

shims: $(SHIM_FOLDERS:%=$(BUILD)/%/libgputrace.so)

$(BUILD)/$(SHIM_FOLDER)/libgputrace.so: $(BUILD)/libgputrace.so
	@mkdir -p $(@D)
	ln -sfr $< $@

ifneq ($(SHIM32),)
$(eval $(call shim_variant,shim32,$(BUILD)/$(SHIM32_FOLDER)/libgputrace.so,$(M32) $$(SHIM_LTO)))

$(BUILD)/$(SHIM32_ALIAS)/libgputrace.so: $(BUILD)/$(SHIM32_FOLDER)/libgputrace.so
	@mkdir -p $(@D)
	ln -sfr $< $@

$(eval $(call fake_variant,fake32,$(M32)))
test-build: $(addprefix $(TEST_BUILD)/fake32/,frames endings dlsym_probe chain.so)
endif

$(BUILD)/man/gputrace.1: $(BUILD)/gputrace packaging/make-man packaging/man.awk
	packaging/make-man $< $(@D)

INSTALLED := $(BUILD)/gputrace $(BUILD)/man/gputrace.1 shims
test-build: $(INSTALLED)

TARGET = $(DESTDIR)$(PREFIX)
# The loader finds a library by its bare name through its cache.
REFRESH_LOADER = $(if $(DESTDIR),,if [ "$$(id -u)" = 0 ]; then /sbin/ldconfig; fi)

define INSTALL_FILES
	install -D -t "$(TARGET)/bin" $(BUILD)/gputrace
	for folder in $(SHIM_FOLDERS); do \
		install -D -m 644 -t "$(TARGET)/$$folder" $(BUILD)/$$folder/libgputrace.so || exit; done
	install -D -m 644 -t "$(TARGET)/include" include/gputrace.h
	install -D -m 644 -t "$(TARGET)/share/man/man1" $(BUILD)/man/*.1
	install -D -m 644 packaging/completion.bash "$(TARGET)/share/bash-completion/completions/gputrace"
	install -D -m 644 -t "$(TARGET)/share/doc/gputrace" docs/*.md
endef

install: $(INSTALLED)
	$(INSTALL_FILES)
	$(REFRESH_LOADER)

uninstall:
	rm -f "$(TARGET)"/bin/gputrace "$(TARGET)"/include/gputrace.h \
		$(patsubst %,"$(TARGET)"/%/libgputrace.so,$(SHIM_FOLDER) $(SHIM32_FOLDER) $(SHIM32_ALIAS)) \
		"$(TARGET)"/share/man/man1/gputrace.1 "$(TARGET)"/share/man/man1/gputrace-*.1 \
		"$(TARGET)"/share/bash-completion/completions/gputrace
	rm -rf "$(TARGET)"/share/doc/gputrace
	$(REFRESH_LOADER)

deb: PREFIX := $(if $(filter file,$(origin PREFIX)),/usr,$(PREFIX))
deb: TARGET = $(BUILD)/deb/debian/gputrace$(PREFIX)
deb: $(INSTALLED)
	rm -rf $(BUILD)/deb
	$(INSTALL_FILES)
	packaging/make-deb $(BUILD)/deb "$(PREFIX)" "$(or $(DESTDIR),$(BUILD))"
