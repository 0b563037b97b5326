/* Running totals that no frame carries. Only the writer thread calls this. */
#pragma once

#include <stdbool.h>

void totals_record(bool exiting);
