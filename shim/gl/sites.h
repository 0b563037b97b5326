/* Counts of objects by the call site that made them, for finding leaks and churn. Any thread. */
#pragma once

#include "shim/base/base.h"

struct site;

/* For the calling thread's stack. Lasts as long as the process; nullptr for kinds not counted. */
struct site *site_here(enum object_kind kind);
void site_count(struct site *site, int created, int deleted, int64_t bytes);
void sites_frame_ended(int64_t end_us);
/* For the writer: records the sites that have changed. */
void sites_record(bool exiting);
