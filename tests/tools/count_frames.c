/* count_frames TRACE: the frames in the file alone, as another machine would find them. */
#include "format/chunk.h"
#include "tests/support/random_records.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    g_autofree char *contents = nullptr;
    struct text rest;
    if (argc != 2 || !g_file_get_contents(argv[1], &contents, &rest.size, nullptr))
        return 2;
    struct chunk_decoder *decoder = chunk_decoder_create();
    struct record_digest digest = {};
    struct chunk_info info;
    for (rest.data = contents; chunk_decoder_open(decoder, rest, &info) == CHUNK_OK;) {
        chunk_decoder_visit(decoder, RECORD_BIT(frame), record_digest_add, &digest);
        rest = (struct text){rest.data + info.size, rest.size - info.size};
    }
    chunk_decoder_destroy(decoder);
    printf("%" PRIu64 "\n", digest.rows);
    return 0;
}
