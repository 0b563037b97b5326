// The demo's own tally of its GL calls, to hold a tracer's figures against.
#ifndef DEMO_COUNTS_H
#define DEMO_COUNTS_H

#include <GL/glew.h>

enum counts_kind { COUNTS_FRAMES, COUNTS_DRAWS, COUNTS_COMPILES, COUNTS_LINKS, COUNTS_KINDS };

void counts_add(enum counts_kind kind);
void counts_print(void);

// Every draw goes through here. A macro, so that the call site is the line that wants the draw.
#define COUNTED_DRAW(mode, first, count) \
    (glDrawArrays(mode, first, count), counts_add(COUNTS_DRAWS))

#endif
