/* A libFuzzer target. Its inputs are traces, so `gputrace report` opens whatever it finds. */
#include "tests/support/mutate.h"

#include <string.h>
#include <zstd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    render_everything((struct text){(const char *)data, size});
    return 0;
}

/* Changes the bytes inside one chunk, which its checksum would otherwise keep from the decoder. */
static void mutate_plain_bytes(struct text rest, unsigned seed, struct buffer *out)
{
    static uint8_t plain[1 << 17];
    for (size_t size; !ZSTD_isError(size = ZSTD_findFrameCompressedSize(rest.data, rest.size));) {
        size_t plain_size = ZSTD_decompress(plain, sizeof plain, rest.data, size);
        if (seed-- % 8 || ZSTD_isError(plain_size) || !buffer_reserve(out, 2 * sizeof plain))
            buffer_append(out, rest.data, size);
        else
            out->size += ZSTD_compress(out->data + out->size, 2 * sizeof plain, plain,
                                       LLVMFuzzerMutate(plain, plain_size, sizeof plain), 1);
        rest = (struct text){rest.data + size, rest.size - size};
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    struct text trace = {(const char *)data, size};
    struct buffer out = {};
    if (seed % 10 >= 3)
        mutate_trace(trace, seed, &out);
    else if (seed % 10)
        mutate_plain_bytes(trace, seed / 10, &out);
    if (out.size && out.size <= capacity)
        memcpy(data, out.data, size = out.size);
    else
        size = LLVMFuzzerMutate(data, size, capacity);
    buffer_finish(&out);
    return size;
}
