#include "shim/base/message.h"

#include "shim/base/descriptor.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

static struct descriptor standard_error;

static PER_PROCESS struct {
    pthread_mutex_t lock;
    struct buffer text;
    _Atomic bool waiting;
} queue;

void message_init(void)
{
    standard_error = descriptor_note(STDERR_FILENO);
}

void message(const char *format, ...)
{
    char line[4608];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *letter = line; *letter; letter++)
        if ((unsigned char)*letter < ' ')
            *letter = '?';
    HOLD(&queue.lock);
    buffer_printf(&queue.text, "gputrace: %s\n", line);
    queue.waiting = true;
}

/* A closed pipe or a file-size limit answers a write with a signal that would end the app. */
static void write_without_signals(struct text text)
{
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    if (write(STDERR_FILENO, text.data, text.size) < 0 && (errno == EPIPE || errno == EFBIG))
        sigtimedwait(&fatal, nullptr, &(struct timespec){});
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

COLD static void write_queue(void)
{
    pthread_mutex_lock(&queue.lock);
    struct buffer text = queue.text;
    queue.text = (struct buffer){};
    queue.waiting = false;
    pthread_mutex_unlock(&queue.lock);
    if (descriptor_is_unchanged(&standard_error))
        write_without_signals(buffer_text(&text));
    buffer_finish(&text);
}

void message_flush(void)
{
    if (PEEK(queue.waiting))
        write_queue();
}
