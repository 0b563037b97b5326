/* usage: make_shader_trace PROGRAMS BODIES > FILE. Ten links a frame; half of them are used. */
#include "tests/support/shader_builder.h"

#include <stdlib.h>

enum { KEYWORD_BITS = 20, BOILERPLATE = 20 };

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int64_t programs = g_ascii_strtoll(argv[1], nullptr, 10),
            bodies = g_ascii_strtoll(argv[2], nullptr, 10);
    struct builder builder;
    builder_init(&builder, "");
    for (int64_t i = 1; i <= programs && bodies > 0; i++) {
        g_autoptr(GString) defines = g_string_new("");
        for (int constant = 0; constant < BOILERPLATE; constant++)
            g_string_append_printf(defines, "CONSTANT_%d=1\n", constant);
        for (int bit = 0; bit < KEYWORD_BITS; bit++)
            if (i >> bit & 1)
                g_string_append_printf(defines, "USE_%d\n", bit);
        g_autofree char *uniforms = g_strdup_printf("view\nmaterial%d\n", (int)(i % bodies));
        builder_program(&builder, i, 1 + i % bodies, defines->str, uniforms);
        builder_link(&builder, i, 2 * i);
        if (i % 2)
            builder_step(&builder, (struct record_build){.duration_us = 1 + i % 997,
                                                         .step = BUILD_FIRST_USE,
                                                         .build = 2 * i,
                                                         .hash = i,
                                                         .detail = text_of("blend=on\n")});
        if (i % 10 == 0)
            builder_steady(&builder, 1, 25000);
    }
    struct text bytes = builder_end(&builder);
    fwrite(bytes.data, 1, bytes.size, stdout);
    builder_finish(&builder);
    return 0;
}
