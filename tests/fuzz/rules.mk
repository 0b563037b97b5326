.PHONY: fuzz
FUZZ_SECONDS ?= 600
FUZZER := $(TEST_BUILD)/fuzz/report_fuzzer

$(TEST_BUILD)/fuzz/%: private CC := clang-22
$(BUILD)/obj/fuzz/%.o: private CC := clang-22
# pointer-overflow objects to NULL + 0, which is how an empty array ends.
$(eval $(call compile_rule,fuzz,$(ANALYZER_FLAGS) -O1 $(SANITIZE) -fsanitize=fuzzer-no-link \
	-fno-sanitize=pointer-overflow))
$(call objects_of,fuzz,$(TESTED_SOURCES)): $(BUILD)/obj/fuzz/%.o: $(BUILD)/obj/analyzer/%.o
$(eval $(call tested_program,fuzz,fuzz,fuzz,$(SANITIZE) -fsanitize=fuzzer))

fuzz: $(FUZZER)
	@mkdir -p $(BUILD)/fuzz/corpus
	G_SLICE=always-malloc G_DEBUG=fatal-criticals $< -max_total_time=$(FUZZ_SECONDS) -timeout=10 \
		-max_len=131072 -artifact_prefix=$(BUILD)/fuzz/ $(BUILD)/fuzz/corpus $(wildcard tests/fixtures)
