#include "analyzer/common/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

G_LOCK_DEFINE_STATIC(inputs);
static GArray *inputs; /* struct stat */

void output_protect(const char *input_path)
{
    struct stat file;
    G_LOCK(inputs);
    if (!inputs)
        inputs = g_array_new(false, false, sizeof file);
    if (stat(input_path, &file) == 0)
        g_array_append_val(inputs, file);
    G_UNLOCK(inputs);
}

static bool is_input(const struct stat *file)
{
    for (size_t i = 0; inputs && i < inputs->len; i++) {
        const struct stat *input = &g_array_index(inputs, struct stat, i);
        if (input->st_dev == file->st_dev && input->st_ino == file->st_ino)
            return true;
    }
    return false;
}

/* `--html *.gputrace` would otherwise replace the first trace with a report on the second. */
static bool may_be_trace(const char *path)
{
    uint32_t magic = 0;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool compressed = read(file, &magic, sizeof magic) == sizeof magic && magic == ZSTD_MAGICNUMBER;
    close(file);
    return compressed;
}

static bool fail(struct output *output, const char *path, GError **error)
{
    error_set(error, "cannot write %s: %s", path ? path : "to standard output", g_strerror(errno));
    output_abandon(output);
    return false;
}

static FILE *open_temporary(struct output *output)
{
    char *temporary = g_strconcat(output->path, ".XXXXXX", nullptr);
    int file = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (file < 0) {
        g_free(temporary);
        return nullptr;
    }
    output->temporary = temporary;
    return fdopen(file, "w");
}

bool output_open(struct output *output, const char *path, GError **error)
{
    *output = (struct output){};
    if (!path || g_str_equal(path, "-")) {
        output->file = stdout;
        return true;
    }
    struct stat old;
    bool exists = stat(path, &old) == 0, replaces = exists && S_ISREG(old.st_mode);
    if (replaces && (is_input(&old) || may_be_trace(path)))
        return error_set(error, "%s is a trace or an input; choose another name for the output",
                         path);
    output->path = replaces ? realpath(path, nullptr) : g_strdup(path);
    if (output->path && (!replaces || access(path, W_OK) == 0))
        output->file = exists && !replaces ? fopen(path, "we") : open_temporary(output);
    if (output->file && replaces)
        fchmod(fileno(output->file), old.st_mode & 0777);
    return output->file || fail(output, path, error);
}

bool output_commit(struct output *output, GError **error)
{
    if (fflush(output->file) != 0 || ferror(output->file) ||
        (output->temporary && rename(output->temporary, output->path) != 0)) {
        clearerr(output->file);
        return fail(output, output->path, error);
    }
    g_clear_pointer(&output->temporary, g_free);
    output_abandon(output);
    return true;
}

void output_abandon(struct output *output)
{
    if (output->file && output->file != stdout)
        fclose(output->file);
    if (output->temporary)
        unlink(output->temporary);
    g_free(output->temporary);
    g_free(output->path);
    *output = (struct output){};
} /* NOLINT(*unix.Stream): only stdout stays open */

bool output_write(const char *path, const void *bytes, size_t size, GError **error)
{
    struct output output;
    if (!output_open(&output, path, error))
        return false;
    fwrite(bytes, 1, size, output.file); /* NOLINT(*unix.Stream): it is open */
    return output_commit(&output, error);
}
