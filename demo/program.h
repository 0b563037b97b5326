// Builds GL programs from embedded text and a list of #defines. A failure prints the driver's
// log and exits.
#ifndef DEMO_PROGRAM_H
#define DEMO_PROGRAM_H

#include <GL/glew.h>

struct program_recipe {
    const char *name;
    const char *vertex, *fragment;
    const char *keywords;   // separated by spaces, each NAME or NAME=VALUE; may be nullptr
    const char *cache_salt; // if set, a driver's cached binary is found only under the same salt
};

// Compiles and links, and does not bind.
GLuint program_link(const struct program_recipe *recipe);

// Also connects the samplers and the view block, and leaves the program bound.
GLuint program_create(const struct program_recipe *recipe);

#endif
