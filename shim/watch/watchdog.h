/* The thread that keeps the tick, watches overdue and hung threads, and reads the mailbox. */
#pragma once

void watchdog_start(void);
void watchdog_stop(void);
