/* Facts about the process and its machine. Never its environment or its arguments. */
#pragma once

#include "format/records.h"

const char *machine_app_name(void);
uint64_t machine_new_run_id(void);
/* Gives `visit` the process record. */
void machine_describe_process(record_visitor *visit, void *user, uint64_t run_id);
