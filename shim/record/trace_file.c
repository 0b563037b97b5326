#include "shim/record/trace_file.h"

#include "format/recovery.h"
#include "shim/base/message.h"
#include "shim/record/machine.h"
#include "shim/record/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXTENSION ".gputrace"

enum { NAME_PART_MAX = 40, NAME_ATTEMPTS = 100000, END_CHUNK_BYTES = 64 };

void file_name_append(struct buffer *name, const char *text)
{
    for (int i = 0; text[i] && i < NAME_PART_MAX; i++) {
        char letter = text[i];
        bool plain = ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z') ||
                     (letter >= '0' && letter <= '9') || (i && (letter == '.' || letter == '-'));
        buffer_printf(name, "%c", plain ? letter : '_');
    }
}

void file_name_append_time(struct buffer *name)
{
    char text[32];
    struct tm local;
    typeof(localtime_r) *to_local = process.localtime_r;
    strftime(text, sizeof text, "_%Y%m%d-%H%M%S", to_local(&(time_t){time(nullptr)}, &local));
    buffer_printf(name, "%s", text);
}

/* A failure shows when the file is opened. */
static void make_folders(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        mkdir(path, 0777);
        *slash = '/';
    }
}

bool trace_file_create_in(struct trace_file *file, const char *folder, const char *name)
{
    size_t length = strlen(name), extension = strlen(EXTENSION);
    if (length > extension && !strcmp(name + length - extension, EXTENSION))
        length -= extension;
    char path[PATH_MAX], number[16] = "";
    int created = -1;
    for (int attempt = 1; created < 0; snprintf(number, sizeof number, "-%d", ++attempt)) {
        if (snprintf(path, sizeof path, "%s/%.*s%s" EXTENSION, strcmp(folder, "/") ? folder : "",
                     (int)length, name, number) >= (int)sizeof path) {
            errno = ENAMETOOLONG;
            return false;
        }
        if (attempt == 1)
            make_folders(path);
        created = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (created < 0 && (errno != EEXIST || attempt == NAME_ATTEMPTS))
            return false;
    }
    close(created);
    file->path = strdup(path);
    file->folder = strdup(folder);
    file->encoder = chunk_encoder_create();
    return file->path && file->folder && file->encoder;
}

bool trace_file_create(struct trace_file *trace)
{
    const char *out = process.options.out, *start = process.start_folder;
    struct buffer name = {}, folder = {};
    if (*process.options.name) {
        buffer_printf(&name, "%s", process.options.name);
    } else {
        file_name_append(&name, machine_app_name());
        file_name_append_time(&name);
        buffer_printf(&name, "_%d", process.pid);
    }
    buffer_printf(&folder, "%s%s%s",
                  *out == '/' ? ""
                  : start     ? start
                              : ".",
                  *out && *out != '/' ? "/" : "", out);
    bool created = false;
    if (!name.failed && !folder.failed) {
        created = trace_file_create_in(trace, (char *)folder.data, (char *)name.data) ||
                  (!*out && process.state_folder &&
                   trace_file_create_in(trace, process.state_folder, (char *)name.data));
        if (!created)
            message("cannot write a trace in %s: %s; nothing is recorded, the app continues. "
                    "Set GPUTRACE_OUT to a writable folder",
                    (char *)folder.data, strerror(errno));
    }
    buffer_finish(&name);
    buffer_finish(&folder);
    trace->recent = calloc(RECENT_EXTENTS, sizeof *trace->recent);
    return created;
}

void trace_file_finish(struct trace_file *file)
{
    free(file->path);
    free(file->folder);
    free(file->recent);
    chunk_encoder_destroy(file->encoder);
    buffer_finish(&file->chunks);
    buffer_finish(&file->definitions);
}

void trace_file_announce(const struct trace_file *trace)
{
    if (!process.options.quiet)
        message("recording to %s", trace->path);
    int list = process.run_list ? open(process.run_list, O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (list >= 0) {
        dprintf(list, "%s\n", trace->path);
        close(list);
    }
}

static void end_chunk(struct trace_file *file)
{
    uint64_t types = chunk_encoder_types(file->encoder);
    if (!types)
        return;
    struct text chunk = chunk_encoder_finish(file->encoder, file->sequence);
    int64_t used = file->other_bytes + file->size + (int64_t)(file->chunks.size + chunk.size);
    if (types != RECORD_BIT(end)) {
        file->full |= used + END_CHUNK_BYTES > process.options.max_disk_mb << 20;
        if (file->full)
            return;
    }
    file->types |= types;
    file->sequence++;
    buffer_append(&file->chunks, chunk.data, chunk.size);
}

void trace_file_add(void *user, enum record_type type, const union record *record)
{
    struct trace_file *file = user;
    if (chunk_encoder_is_full(file->encoder))
        end_chunk(file);
    chunk_encoder_add(file->encoder, type, record);
    if (type == RECORD_process)
        end_chunk(file);
}

static uint64_t definition_types(void)
{
    uint64_t types = 0;
    for (int type = 0; type < RECORD_TYPE_LIMIT; type++)
        if (record_layout(type) && record_layout(type)->scope == SCOPE_DEFINITION)
            types |= UINT64_C(1) << type;
    return types;
}

static void index_chunks(struct trace_file *file)
{
    struct extent extent = {file->size, (int64_t)file->chunks.size, trace_time_us(clock_now())};
    if (file->recent)
        file->recent[file->flushes++ % RECENT_EXTENTS] = extent;
    if (file->types & definition_types())
        buffer_append(&file->definitions, &extent, sizeof extent);
    file->size += extent.size;
}

bool trace_file_flush(struct trace_file *file)
{
    end_chunk(file);
    if (!file->chunks.size)
        return true;
    /* Opened each time, so that a removed folder is noticed. */
    int output = open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool written = output >= 0 && write_all(output, buffer_text(&file->chunks));
    int error = 0;
    if (written) {
        index_chunks(file);
    } else {
        error = errno;
        if (!file->size)
            unlink(file->path);
        else if (output >= 0)
            (void)!ftruncate(output, file->size);
    }
    if (output >= 0)
        close(output);
    buffer_finish(&file->chunks);
    file->types = 0;
    errno = error;
    return written;
}

struct reading {
    int input;
    struct chunk_decoder *decoder;
    uint64_t types;
    record_visitor *visit;
    void *user;
};

static struct reading reading_open(const struct trace_file *trace, uint64_t types,
                                   record_visitor *visit, void *user)
{
    return (struct reading){open(trace->path, O_RDONLY | O_CLOEXEC), chunk_decoder_create(), types,
                            visit, user};
}

static void reading_close(struct reading *reading)
{
    if (reading->input >= 0)
        close(reading->input);
    chunk_decoder_destroy(reading->decoder);
}

static void read_extent(struct reading *reading, const struct extent *extent)
{
    char *bytes = malloc(extent->size);
    ssize_t size = bytes ? pread(reading->input, bytes, extent->size, extent->offset) : 0;
    struct chunk_info info;
    for (ssize_t at = 0; at < size && reading->decoder; at += (ssize_t)info.size) {
        struct text rest = {bytes + at, size - at};
        if (chunk_decoder_open(reading->decoder, rest, &info) != CHUNK_OK)
            break;
        chunk_decoder_visit(reading->decoder, reading->types, reading->visit, reading->user);
    }
    free(bytes);
}

void trace_file_read_definitions(const struct trace_file *trace, record_visitor *visit, void *user)
{
    struct reading reading = reading_open(trace, definition_types(), visit, user);
    const struct extent *extents = (const struct extent *)trace->definitions.data;
    for (size_t i = 0; i < trace->definitions.size / sizeof *extents; i++)
        read_extent(&reading, &extents[i]);
    reading_close(&reading);
}

void trace_file_read_since(const struct trace_file *trace, int64_t time_us, uint64_t types,
                           record_visitor *visit, void *user)
{
    struct reading reading = reading_open(trace, types & ~definition_types(), visit, user);
    for (uint64_t i = trace->flushes - MIN(trace->flushes, RECENT_EXTENTS); i < trace->flushes; i++)
        if (trace->recent[i % RECENT_EXTENTS].written_us >= time_us)
            read_extent(&reading, &trace->recent[i % RECENT_EXTENTS]);
    reading_close(&reading);
}
