#include "demo/glsl.h"

#define EMBED(name, stage)                                         \
    __asm__(".pushsection .rodata\n"                               \
            ".global glsl_" #name "_" #stage "\n"                  \
            "glsl_" #name "_" #stage ":\n"                         \
            ".incbin \"demo/shaders/" #name "." #stage ".glsl\"\n" \
            ".byte 0\n"                                            \
            ".popsection");

GLSL_FILES(EMBED)
