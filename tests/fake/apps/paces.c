/* paces CASE: frame rates that are easy to get wrong. Prints its own count and rate as JSON. */
#include "tests/fake/app.h"

#include <locale.h>

static struct fake_app app;
static long frames;

static void frame_of(double ms)
{
    spin_ms(ms);
    fake_frames(&app, 1);
    frames++;
}

static void alternating(void)
{
    while (frames < 200)
        frame_of(frames % 2 ? 4 : 1);
}

static void short_frames(void)
{
    while (frames < 4000)
        frame_of(0.1);
}

/* It could not get to the end if a stalled disk held it up. */
static void outruns_the_disk(void)
{
    while (frames < 300000)
        frame_of(0);
    CHECK(unlink("stall") == 0);
}

/* Goes on until the test makes the file ./stop. */
static void until_stopped(void)
{
    while (access("stop", F_OK) != 0) {
        for (int i = 0; i < 100; i++)
            frame_of(0);
        sleep_ms(1);
    }
}

int main(int argc, char **argv)
{
    static const struct test_case cases[] = {
        CASE(alternating), CASE(short_frames), CASE(outruns_the_disk), CASE(until_stopped), {0}};
    CHECK(setlocale(LC_ALL, ""));
    app = fake_open();
    double start = now_ms();
    run_case(cases, argc, argv);
    printf("{\"frames\": %ld, \"fps\": %.0f}\n", frames, frames * 1000 / (now_ms() - start));
    return 0;
}
