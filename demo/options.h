// The command line.
#ifndef DEMO_OPTIONS_H
#define DEMO_OPTIONS_H

#include "demo/faults.h"

enum { OPTIONS_MAX_WINDOWS = 64, OPTIONS_MAX_FAULTS = 256 };

struct options {
    int frames;
    int width, height;
    int fps; // 0: uncapped
    int particles;
    int cpu_work;
    int windows;
    int heavy_window; // from 1; 0: none
    bool labels, readback, leak, churn;
    const char *screenshot; // points into argv, or nullptr
    struct fault faults[OPTIONS_MAX_FAULTS];
    int fault_count;
};

// Exits with 0 after --help, and with 2 after a message about bad usage.
void options_parse(struct options *options, int argc, char **argv);

#endif
