#include "demo/faults.h"

#include "demo/capture.h"
#include "demo/island.h"
#include "demo/mist.h"
#include "demo/pace.h"
#include "demo/waste.h"
#include "demo/water.h"

#include <string.h>

// Each amount of work is fixed, so that counts repeat exactly, and is sized to take about 100 ms
// on llvmpipe with two cores.

static void compile_variants(void)
{
    water_compile_unused_variants(12);
}

static void upload_textures(void)
{
    waste_churn_textures(1, 4096);
}

static void upload_buffers(void)
{
    waste_churn_buffers(2, 48 << 20);
}

static void read_back(void)
{
    capture_read_repeatedly(60);
}

static void fill_heavily(void)
{
    mist_queue(30);
}

static void draw_pebbles(void)
{
    island_queue_pebbles(20000);
}

static void compute(void)
{
    waste_cpu(100000);
}

static void doze(void)
{
    pace_sleep_ms(100);
}

const struct fault_kind faults_kinds[] = {
    {"shader", "compile a new water shader and draw with it", FAULT_BEFORE_DRAWING, water_upgrade},
    {"compile", "compile and link variants that are never drawn", FAULT_BEFORE_DRAWING,
     compile_variants},
    {"texture", "upload large textures", FAULT_BEFORE_DRAWING, upload_textures},
    {"buffer", "upload large buffers", FAULT_BEFORE_DRAWING, upload_buffers},
    {"readback", "read the window back many times", FAULT_AFTER_DRAWING, read_back},
    {"gpu", "fill the window with an expensive, warmed shader", FAULT_BEFORE_DRAWING, fill_heavily},
    {"draws", "submit tens of thousands of tiny draws", FAULT_BEFORE_DRAWING, draw_pebbles},
    {"cpu", "compute", FAULT_BEFORE_DRAWING, compute},
    {"sleep", "sleep", FAULT_BEFORE_DRAWING, doze},
    {0},
};

const struct fault_kind *faults_find_kind(const char *name, size_t length)
{
    for (const struct fault_kind *kind = faults_kinds; kind->name; kind++)
        if (strlen(kind->name) == length && strncmp(kind->name, name, length) == 0)
            return kind;
    return nullptr;
}

void faults_strike(const struct fault *faults, int count, int frame, enum fault_phase phase)
{
    for (int i = 0; i < count; i++)
        if (faults[i].frame == frame && faults[i].kind->phase == phase)
            faults[i].kind->strike();
}
