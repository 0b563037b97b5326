/* backtrace(), kept away from the stacks on which it would crash. Any thread may call. */
#pragma once

/* Fills in return addresses, innermost first, and returns how many. The first call is slow. */
int unwind(void **addresses, int most);
