.PHONY: check-apps
REAL_APPS ?= ../shared/real-apps

check-apps: all $(TEST_BUILD)/fake/swap_counter.so
	BUILD=$(BUILD) REAL_APPS="$(REAL_APPS)" tests/real/check-apps
