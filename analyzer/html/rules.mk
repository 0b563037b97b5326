# The compiler's dependency files do not list what EMBED reads.
PAGE_SOURCES := $(shell grep -rl --include='*.c' '^EMBED.' analyzer)
PAGE_ASSETS := $(shell find analyzer -name '*.html' -o -name '*.css' -o -name '*.js') \
	$(wildcard /usr/share/javascript/dygraphs/dygraph.min.js)

$(call objects_of,analyzer,$(PAGE_SOURCES)): $(PAGE_ASSETS)
