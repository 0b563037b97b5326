/* The recording options of `gputrace run`, from flags, variables and a config file. */
#pragma once

#include "analyzer/common/error.h"
#include "format/options.h"

struct settings {
    char *values[OPTION_COUNT]; /* nullptr where not set */
    char *config_path;
    GOptionEntry entries[OPTION_COUNT + 2];
    GStringChunk *texts;
};

/* Fills `entries`, through which GOption stores the flags. */
void settings_init(struct settings *settings);
void settings_finish(struct settings *settings);
/* Lets a switch stand alone (--quiet) or take a value (--quiet 1), which GOption cannot tell from
 * the app's name, and gives a misspelt flag a suggestion. */
bool settings_prepare_flags(struct settings *settings, int argc, char **argv, GError **error);
/* Fills what no flag set from the environment and then from the config file, checks every value,
 * and exports them all. */
bool settings_export(struct settings *settings, GError **error);
