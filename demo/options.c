#include "demo/options.h"

#include <ctype.h>
#include <getopt.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FRAMES = 1000000000, MIN_SIDE = 16, MAX_SIDE = 8192 };

// Identifier, name, argument (empty for none) and help.
#define FLAGS(X)                                                                             \
    X(FRAMES, "frames", "N", "frames to draw in each window (default 600)")                  \
    X(SIZE, "size", "WxH", "window size (default 640x360; 320x180 with several windows)")    \
    X(FPS, "fps", "N", "cap the frame rate by sleeping (default 0: uncapped)")               \
    X(PARTICLES, "particles", "N", "number of fireflies (default 300)")                      \
    X(CPU_WORK, "cpu-work", "N", "compute for about N microseconds in every frame")          \
    X(READBACK, "readback", "", "call glReadPixels in every frame")                          \
    X(LEAK, "leak", "", "create a texture in every frame and never delete it")               \
    X(CHURN, "churn", "", "create and delete buffers in every frame")                        \
    X(WINDOWS, "windows", "N", "draw N windows from one thread and one context")             \
    X(HEAVY_WINDOW, "heavy-window", "K", "give window K (from 1) an expensive extra pass")   \
    X(FAULT, "fault", "KIND@FRAME", "stall in that frame (from 0); may be repeated")         \
    X(SCREENSHOT, "screenshot", "FILE", "save the first window's last frame as a PPM image") \
    X(NO_LABELS, "no-labels", "", "use no debug groups and no object labels")                \
    X(HELP, "help", "", "print this text")

#define AS_ID(id, name, argument, help) FLAG_##id,
#define AS_GETOPT(id, name, argument, help) \
    {name, (argument)[0] ? required_argument : no_argument, nullptr, FLAG_##id},
#define AS_HELP(id, name, argument, help) printf("  --%-18s %s\n", name " " argument, help);

enum flag { FLAG_BEFORE_FIRST = 255, FLAGS(AS_ID) };

static void print_help(void)
{
    puts("Usage: gputrace-demo [options]\n\n"
         "Draws an island with OpenGL 3.3, and stutters on request.\n\nOptions:");
    FLAGS(AS_HELP)
    puts("\nKinds of fault:");
    for (const struct fault_kind *kind = faults_kinds; kind->name; kind++)
        printf("  %-20s %s\n", kind->name, kind->help);
}

[[noreturn]] __attribute__((format(printf, 1, 2))) static void reject(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("gputrace-demo: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("; see --help\n", stderr);
    va_end(arguments);
    exit(2);
}

// Reads a number that `terminator` must follow.
static int parse_field(const char *what, const char *text, char terminator, int min, int max)
{
    char *end = nullptr;
    long long value = strtoll(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end != terminator || value < min || value > max)
        reject("%s must be a whole number from %d to %d, not '%s'", what, min, max, text);
    return (int)value;
}

static int parse_number(const char *what, const char *text, int min, int max)
{
    return parse_field(what, text, '\0', min, max);
}

static void parse_size(struct options *options, const char *text)
{
    const char *separator = strchr(text, 'x');
    if (!separator)
        reject("--size takes WxH, as in 640x360, not '%s'", text);
    options->width = parse_field("the width in --size", text, 'x', MIN_SIDE, MAX_SIDE);
    options->height = parse_number("the height in --size", separator + 1, MIN_SIDE, MAX_SIDE);
}

static void parse_fault(struct options *options, const char *text)
{
    const char *separator = strchr(text, '@');
    if (!separator)
        reject("--fault takes KIND@FRAME, as in shader@200, not '%s'", text);
    int name_length = (int)(separator - text);
    const struct fault_kind *kind = faults_find_kind(text, name_length);
    if (!kind)
        reject("--fault has no kind '%.*s'", name_length, text);
    if (options->fault_count == OPTIONS_MAX_FAULTS)
        reject("--fault can be given at most %d times", OPTIONS_MAX_FAULTS);
    int frame = parse_number("the frame in --fault", separator + 1, 0, MAX_FRAMES);
    options->faults[options->fault_count++] = (struct fault){kind, frame};
}

static void apply_flag(struct options *options, enum flag flag, const char *value)
{
    switch (flag) {
    case FLAG_FRAMES:
        options->frames = parse_number("--frames", value, 1, MAX_FRAMES);
        break;
    case FLAG_SIZE:
        parse_size(options, value);
        break;
    case FLAG_FPS:
        options->fps = parse_number("--fps", value, 0, 10000);
        break;
    case FLAG_PARTICLES:
        options->particles = parse_number("--particles", value, 0, 1000000);
        break;
    case FLAG_CPU_WORK:
        options->cpu_work = parse_number("--cpu-work", value, 0, 10000000);
        break;
    case FLAG_READBACK:
        options->readback = true;
        break;
    case FLAG_LEAK:
        options->leak = true;
        break;
    case FLAG_CHURN:
        options->churn = true;
        break;
    case FLAG_WINDOWS:
        options->windows = parse_number("--windows", value, 1, OPTIONS_MAX_WINDOWS);
        break;
    case FLAG_HEAVY_WINDOW:
        options->heavy_window = parse_number("--heavy-window", value, 1, OPTIONS_MAX_WINDOWS);
        break;
    case FLAG_FAULT:
        parse_fault(options, value);
        break;
    case FLAG_SCREENSHOT:
        options->screenshot = value;
        break;
    case FLAG_NO_LABELS:
        options->labels = false;
        break;
    case FLAG_HELP:
        print_help();
        exit(0);
    case FLAG_BEFORE_FIRST:
        unreachable();
    }
}

static void check_combination(const struct options *options)
{
    if (options->heavy_window > options->windows)
        reject("--heavy-window %d needs --windows %d or more", options->heavy_window,
               options->heavy_window);
    for (int i = 0; i < options->fault_count; i++) {
        const struct fault *fault = &options->faults[i];
        if (fault->frame >= options->frames)
            reject("--fault %s@%d comes after the last frame, %d", fault->kind->name, fault->frame,
                   options->frames - 1);
    }
}

void options_parse(struct options *options, int argc, char **argv)
{
    static const struct option flags[] = {FLAGS(AS_GETOPT){}};
    *options = (struct options){.frames = 600, .particles = 300, .windows = 1, .labels = true};

    for (int flag; (flag = getopt_long(argc, argv, ":", flags, nullptr)) != -1;) {
        if (flag == ':')
            reject("%s needs a value", argv[optind - 1]);
        if (flag == '?' && optopt > 0 && optopt <= FLAG_BEFORE_FIRST)
            reject("unknown option '-%c'", optopt);
        if (flag == '?')
            reject("unknown option '%s'", argv[optind - 1]);
        apply_flag(options, flag, optarg);
    }
    if (optind < argc)
        reject("unexpected argument '%s'", argv[optind]);
    check_combination(options);

    if (!options->width) {
        options->width = options->windows > 1 ? 320 : 640;
        options->height = options->width * 9 / 16;
    }
}
