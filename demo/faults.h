// Stalls that can be planted in a chosen frame.
#ifndef DEMO_FAULTS_H
#define DEMO_FAULTS_H

#include <stddef.h>

// Whether a fault strikes before the window is drawn, or between that and its swap.
enum fault_phase { FAULT_BEFORE_DRAWING, FAULT_AFTER_DRAWING };

struct fault_kind {
    const char *name, *help;
    enum fault_phase phase;
    void (*strike)(void);
};

struct fault {
    const struct fault_kind *kind;
    int frame;
};

// Ends with an entry that has no name.
extern const struct fault_kind faults_kinds[];

// nullptr if the first `length` characters of `name` are no kind's name.
const struct fault_kind *faults_find_kind(const char *name, size_t length);

void faults_strike(const struct fault *faults, int count, int frame, enum fault_phase phase);

#endif
