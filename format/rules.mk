FORMAT_SOURCES := $(call sources_in,format)
