#include "tests/fake/driver/driver.h"

#include <stdio.h>
#include <stdlib.h>

struct settings settings;
struct counts counts;

static int64_t setting(const char *variable, int64_t otherwise)
{
    const char *text = getenv(variable);
    return text ? strtoll(text, nullptr, 10) : otherwise;
}

__attribute__((constructor)) static void read_settings(void)
{
#define READ(name, otherwise) settings.name = setting("FAKE_GL_" #name, otherwise);
    SETTINGS(READ)
}

__attribute__((destructor)) static void write_counts(void)
{
    const char *path = getenv("FAKE_GL_COUNTS");
    FILE *file = path ? fopen(path, "w") : nullptr;
    if (!file)
        return;
    int fields = 0;
#define WRITE(name) fprintf(file, "%c\"" #name "\":%ld", fields++ ? ',' : '{', counts.name);
    COUNTS(WRITE)
    fputs("}\n", file);
    fclose(file);
}

void raise_to(_Atomic long *most, long value)
{
    if (value > *most)
        *most = value;
}
