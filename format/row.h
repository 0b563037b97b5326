/* One record at a time, as the live ring holds them: quick to write, not made to compress. */
#pragma once

#include "format/records.h"

size_t row_size_bound(enum record_type type, const void *record);
/* `out` has room for row_size_bound bytes. Returns the size written. */
size_t row_encode(enum record_type type, const void *record, uint8_t *out);
/* Visits each row. False if they are malformed. */
bool rows_decode(struct text rows, record_visitor *visit, void *user);
