#include "demo/counts.h"

#include <stdio.h>

static long long totals[COUNTS_KINDS];

void counts_add(enum counts_kind kind)
{
    totals[kind]++;
}

void counts_print(void)
{
    printf("frames=%lld draws=%lld compiles=%lld links=%lld\n", totals[COUNTS_FRAMES],
           totals[COUNTS_DRAWS], totals[COUNTS_COMPILES], totals[COUNTS_LINKS]);
}
