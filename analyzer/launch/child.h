/* Runs a command as if this process were not there. */
#pragma once

#include "analyzer/common/error.h"

/* Passes signals on until the command ends, and gives its wait status. If it cannot be started the
 * result is false, and the status is an exit with 126 or 127, as in a shell. */
bool child_run(char **command, int *wait_status, GError **error);
/* Dies of the signal that the child died of; otherwise returns its exit status. */
int child_imitate_end(int wait_status);
