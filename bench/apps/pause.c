/*
 * Usage: pause 1|0
 * Draws a frame each millisecond on the null driver, and with 1 asks for a snapshot every 100 ms.
 * Prints, as JSON, the longest time in GL within each such period: its median over the periods.
 */
#include "bench/apps/median.h"
#include "gputrace.h"
#include "tests/fake/app.h"

enum { PERIODS = 11, FRAMES_PER_PERIOD = 100 };

int main(int count, char **arguments)
{
    struct fake_app app = fake_open();
    double longest_us[PERIODS] = {};
    fake_frames(&app, 20000); /* something to save */
    for (int period = 0; period < PERIODS; period++) {
        if (number_argument(count, arguments, 1, 0))
            gputrace_snapshot();
        for (int frame = 0; frame < FRAMES_PER_PERIOD; frame++) {
            double began_ms = now_ms();
            fake_frames(&app, 1);
            double took_us = (now_ms() - began_ms) * 1e3;
            longest_us[period] = took_us > longest_us[period] ? took_us : longest_us[period];
            spin_ms(1);
        }
    }
    printf("{\"longest_us\": %.1f}\n", median(longest_us, PERIODS));
    return 0;
}
