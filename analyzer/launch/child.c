#include "analyzer/launch/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127, STATUS_SIGNAL_BASE = 128 };

struct signal_state {
    sigset_t mask;
    struct sigaction on_child;
};

static void restore_signals(void *user)
{
    const struct signal_state *state = user;
    sigaction(SIGCHLD, &state->on_child, nullptr);
    sigprocmask(SIG_SETMASK, &state->mask, nullptr);
}

/* GLib's spawn would put SIGPIPE and others back to their defaults, undoing a `nohup`. */
static pid_t start(char **command, struct signal_state *original)
{
    int failure = 0, channel[2];
    if (pipe2(channel, O_CLOEXEC) != 0)
        return -1;
    pid_t child = fork();
    if (child == 0) {
        restore_signals(original);
        execvp(command[0], command);
        _exit(write(channel[1], &errno, sizeof errno) > 0 ? STATUS_CANNOT_RUN : STATUS_NOT_FOUND);
    }
    failure = child < 0 ? errno : 0;
    close(channel[1]);
    if (read(channel[0], &failure, sizeof failure) > 0)
        waitpid(child, nullptr, 0);
    close(channel[0]);
    errno = failure;
    return failure ? -1 : child;
}

/* The terminal signals the whole process group, so the child has those already. A hang-up goes to
 * the session's leader alone. */
static bool child_lacks(const siginfo_t *signal, pid_t child)
{
    if (signal->si_code == SI_KERNEL)
        return signal->si_signo == SIGHUP && getsid(0) == getpid();
    return signal->si_signo != SIGCHLD && signal->si_pid != child;
}

static void wait_for(pid_t child, const sigset_t *signals, int *wait_status)
{
    for (siginfo_t signal; waitpid(child, wait_status, WNOHANG) == 0;)
        if (sigwaitinfo(signals, &signal) > 0 && child_lacks(&signal, child))
            kill(child, signal.si_signo);
}

bool child_run(char **command, int *wait_status, GError **error)
{
    sigset_t signals;
    struct signal_state original;
    sigfillset(&signals);
    /* Job control has to stop this process too, or the shell would go on waiting for it. */
    sigdelset(&signals, SIGTSTP);
    sigdelset(&signals, SIGTTIN);
    sigdelset(&signals, SIGTTOU);
    sigprocmask(SIG_BLOCK, &signals, &original.mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &original.on_child);
    pid_t child = start(command, &original);
    if (child < 0) {
        *wait_status = W_EXITCODE(errno == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN, 0);
        error_set(error, "cannot run %s: %s", command[0], g_strerror(errno));
    } else {
        wait_for(child, &signals, wait_status);
    }
    /* What arrived as the child ended was meant for the child. */
    while (sigtimedwait(&signals, nullptr, &(struct timespec){}) > 0)
        continue;
    restore_signals(&original);
    return child > 0;
}

int child_imitate_end(int wait_status)
{
    if (!WIFSIGNALED(wait_status))
        return WEXITSTATUS(wait_status);
    prctl(PR_SET_DUMPABLE, 0); /* our core would replace the app's */
    signal(WTERMSIG(wait_status), SIG_DFL);
    raise(WTERMSIG(wait_status));
    return STATUS_SIGNAL_BASE + WTERMSIG(wait_status);
}
