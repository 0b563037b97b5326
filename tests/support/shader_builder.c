#include "tests/support/shader_builder.h"

#include <GL/glcorearb.h>

void builder_program(struct builder *builder, int64_t hash, int64_t body, const char *defines,
                     const char *uniforms)
{
    uint8_t sources[VARINT_MAX];
    size_t size = varint_put(sources, builder_source_of(hash)) - sources;
    BUILDER_ADD(builder, source, builder_source_of(hash), body, GL_FRAGMENT_SHADER,
                .defines = text_of(defines), .uniforms = text_of(uniforms));
    BUILDER_ADD(builder, program, hash, PROGRAM_LINKED, {(const char *)sources, size});
}

void builder_step(struct builder *builder, struct record_build step)
{
    step.time_us += builder->now_us;
    step.thread = step.thread ? step.thread : BUILDER_THREAD;
    step.context = step.context ? step.context : 1;
    builder_add(builder, RECORD_build, &(union record){.build = step});
}

void builder_link(struct builder *builder, int64_t hash, int64_t number)
{
    builder_step(builder, (struct record_build){.duration_us = 1000,
                                                .step = BUILD_COMPILE,
                                                .build = number - 1,
                                                .hash = builder_source_of(hash)});
    builder_step(builder,
                 (struct record_build){
                     .duration_us = 1000, .step = BUILD_LINK, .build = number, .hash = hash});
    builder_step(builder,
                 (struct record_build){
                     .step = BUILD_WAIT, .build = number, .hash = hash, .status = STATUS_OK});
}
