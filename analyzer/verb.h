/* The commands of `gputrace`. Each is one file under verbs/ that ends with VERB(...). */
#pragma once

#include "analyzer/common/error.h"

enum exit_status { EXIT_DONE, EXIT_GATE_FAILED, EXIT_UNUSABLE };

struct verb {
    const char *name;
    int order;                          /* in the list of commands */
    const char *usage;                  /* what follows the options: "TRACE" */
    const char *summary;                /* one line */
    const char *details;                /* optional; ends --help */
    bool takes_command;                 /* options end at the first argument */
    int (*main)(int argc, char **argv); /* argv[0] is the verb; returns an exit status */
};

#define VERB(...)                                           \
    __attribute__((constructor)) static void add_verb(void) \
    {                                                       \
        static const struct verb verb = {__VA_ARGS__};      \
        verb_register(&verb);                               \
    }

void verb_register(const struct verb *verb);
int verb_dispatch(int argc, char **argv);

/*
 * Parses the running verb's flags (`entries` may be nullptr) and handles --help. Afterwards argv[1]
 * on are its `least` to `most` arguments. False once it has printed an error.
 * Use G_OPTION_ARG_FILENAME for any text, because it takes the bytes as they are.
 */
bool verb_parse(const GOptionEntry *entries, int *argc, char ***argv, int least, int most);
/* These print one line and return EXIT_UNUSABLE. verb_fail frees the error. */
int verb_usage_error(const char *format, ...) G_GNUC_PRINTF(1, 2);
int verb_fail(GError *error);
