#include "shim/record/machine.h"

#include "shim/base/hash.h"
#include "shim/base/proc.h"
#include "shim/entry/libraries.h"
#include "shim/record/module.h"
#include "shim/record/process.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/utsname.h>
#include <unistd.h>

/* Not argv[0], which some apps overwrite with their whole command line. */
const char *machine_app_name(void)
{
    static char path[PATH_MAX];
    /* Wine names the main thread after the Windows executable. */
    if (!*path && library_wine_is_loaded())
        read_small_file(path, sizeof path, "/proc/self/comm");
    if (*path || readlink("/proc/self/exe", path, sizeof path - 1) > 0)
        return basename(path);
    const char *started_as = (const char *)getauxval(AT_EXECFN);
    return started_as ? basename(started_as) : "app";
}

uint64_t machine_new_run_id(void)
{
    struct text random = {(const char *)getauxval(AT_RANDOM), 16};
    return hash_text(random, hash_mix(process.pid, clock_read(CLOCK_REALTIME)));
}

/* What follows `key` on its line, without the separator or quotes. */
static struct text value_after(const char *text, const char *key)
{
    const char *value = strstr(text, key);
    if (!value)
        return text_of("");
    value += strlen(key);
    value += strspn(value, " \t:=\"");
    return (struct text){value, strcspn(value, "\"\n")};
}

void machine_describe_process(record_visitor *visit, void *user, uint64_t run_id)
{
    char release[1024], cpu[512];
    struct buffer os = {}, options = {};
    struct utsname kernel;
    uname(&kernel);
    struct text system =
        value_after(read_small_file(release, sizeof release, "/etc/os-release"), "PRETTY_NAME");
    buffer_printf(&os, "%.*s%s%s %s", (int)system.size, system.data, system.size ? ", " : "",
                  kernel.sysname, kernel.release);
    for (int id = 0; id < OPTION_COUNT; id++)
        if (process.options.given[id] && id != OPTION_out && id != OPTION_name)
            buffer_printf(&options, "%s=%s\n", option_table[id].name, process.options.given[id]);
    cpu_set_t cores;
    struct module program = {};
    module_find((void *)getauxval(AT_PHDR), &program);
    union record described = {
        .process = {
            .pid = process.pid,
            .run_id = (int64_t)run_id,
            .started_unix_us =
                to_us(clock_read(CLOCK_REALTIME) - (clock_now() - process.started_ns)),
            .cores = sched_getaffinity(0, sizeof cores, &cores) ? UNMEASURED : CPU_COUNT(&cores),
            .memory_mb = (int64_t)sysconf(_SC_PHYS_PAGES) * getpagesize() >> 20,
            .app = text_of(machine_app_name()),
            .build_id = text_of(program.build_id),
            .os = buffer_text(&os),
            .cpu = value_after(read_small_file(cpu, sizeof cpu, "/proc/cpuinfo"), "model name"),
            .options = buffer_text(&options),
            .recorder_version = text_of(GPUTRACE_VERSION),
        }};
    visit(user, RECORD_process, &described);
    buffer_finish(&os);
    buffer_finish(&options);
}
