/* The records and texts that a trace keeps in memory. For readers of chunks only. */
#pragma once

#include "analyzer/trace/trace.h"

struct record_store *store_create(void);
void store_destroy(struct record_store *store);
/* The RECORD_BITs of the types that store_define takes. */
uint64_t store_definition_types(void);
void store_define(struct trace *trace, enum record_type type, const union record *record);
/* Copies the texts of a record, and points it at the copies. */
void record_keep_texts(GStringChunk *texts, enum record_type type, void *record);
