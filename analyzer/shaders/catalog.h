/*
 * Which programs there are: their sources, their keywords, and the families that share a body. It
 * reads only definitions, and can follow a trace that is still growing.
 */
#pragma once

#include "analyzer/run/run.h"

/* A keyword or a uniform. Equal texts are one word. */
struct word {
    struct text raw;
    const char *text;
    size_t variants; /* that have it as a keyword */
    size_t families; /* that have it as a uniform */
    uint64_t mark;
};

struct source {
    int64_t hash, stage;
    uint64_t body, keyword_set, keyword_order;
    const char *name;    /* its SHADER_NAME, or nullptr */
    GPtrArray *keywords; /* words */
    struct variant *first_user;
};

struct family {
    size_t index;
    uint64_t body;
    GPtrArray *variants;
    GPtrArray *shared;   /* the keywords that all its variants have */
    GPtrArray *uniforms; /* the fragment stage's first */
};

/* A program, however often it was linked. */
struct variant {
    int64_t hash;
    size_t index;
    struct family *family;
    const struct variant *twin; /* an earlier one that differs only in the order of its keywords */
    uint64_t keyword_order;
    size_t source_count;
    struct source *sources[];
};

struct catalog {
    struct trace *trace;
    GPtrArray *variants, *families; /* in order of appearance */

    /* Private. */
    GHashTable *words, *sources, *variants_by_hash, *families_by_body, *variants_by_keywords;
    uint64_t mark;
};

struct catalog *catalog_create(struct trace *trace);
void catalog_destroy(struct catalog *catalog);
/* The run's own, made on first use. */
struct catalog *catalog_of(struct run *run);
/* Makes a run that holds only part of a trace use the catalog of the whole. */
void catalog_lend(struct catalog *catalog, struct run *run);

/* nullptr if the trace does not define it. */
struct source *catalog_source(struct catalog *catalog, int64_t hash);
struct variant *catalog_find(const struct catalog *catalog, int64_t hash);
/* Adds it if it is new, with no sources if it is undefined. Hash 0 is fixed function. */
struct variant *catalog_variant(struct catalog *catalog, int64_t hash);

/* Sorted words, which the caller unrefs: all its keywords, or those that set it apart. */
GPtrArray *variant_keywords(struct catalog *catalog, const struct variant *variant);
GPtrArray *variant_differences(struct catalog *catalog, const struct variant *variant);
/* In the order of its text. */
GPtrArray *source_uniforms(struct catalog *catalog, const struct source *source);
