#include "analyzer/gate/nights.h"

#include <math.h>

enum { DEEPEST = 3 }; /* YEAR/MONTH/DAY */

static void destroy_night(void *pointer)
{
    struct night *night = pointer;
    g_ptr_array_unref(night->runs);
    g_free(night->name);
    g_free(night);
}

struct search {
    GPtrArray *nights;
    cJSON *warnings;
    GRegex *numbered;
};

static void warn_of(const struct search *search, const GError *error)
{
    g_autofree char *message = clean_line(text_of(error->message));
    json_add_printf(search->warnings, nullptr, "Left out: %s.", message);
}

static double number_in(const struct search *search, const char *name)
{
    g_autoptr(GMatchInfo) match = nullptr;
    if (!g_regex_match(search->numbered, name, 0, &match))
        return NAN;
    g_autofree char *digits = g_match_info_fetch(match, 1);
    double number = 0;
    for (const char *at = digits; *at; at++)
        number = g_ascii_isdigit(*at) ? number * 10 + (*at - '0') : number;
    return number;
}

static void add_night(struct search *search, const char *name, GPtrArray *runs)
{
    struct night *night = g_new(struct night, 1);
    night->name = clean_line(text_of(name));
    if (g_str_has_suffix(night->name, ".gputrace"))
        *strrchr(night->name, '.') = 0;
    night->number = number_in(search, night->name);
    night->runs = runs;
    g_ptr_array_add(search->nights, night);
}

/* Such as `latest` and `baseline`. */
static bool is_link_to_sibling(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path), *real_folder = realpath(folder, nullptr);
    g_autofree char *target = realpath(path, nullptr);
    g_autofree char *target_folder = target ? g_path_get_dirname(target) : nullptr;
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_strcmp0(real_folder, target_folder) == 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): DEEPEST bounds it */
static bool search_folder(struct search *search, const char *root, const char *within, int depth,
                          GError **error)
{
    g_autofree char *folder_path = g_build_filename(root, within, nullptr);
    g_autoptr(GDir) folder = g_dir_open(folder_path, 0, error);
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        g_autofree char *name = g_build_filename(within, entry, nullptr);
        g_autofree char *path = g_build_filename(root, name, nullptr);
        if (entry[0] == '.' || g_str_equal(entry, "snapshots") ||
            !(g_str_has_suffix(entry, ".gputrace") || g_file_test(path, G_FILE_TEST_IS_DIR)) ||
            is_link_to_sibling(path))
            continue;
        g_autoptr(GError) problem = nullptr;
        g_autoptr(GPtrArray) runs = run_set_list(path, &problem);
        if (runs && runs->len)
            add_night(search, name, g_steal_pointer(&runs));
        else if (runs && depth < DEEPEST)
            search_folder(search, root, name, depth + 1, &problem);
        if (problem)
            warn_of(search, problem);
    }
    return folder;
}

static void drop_unusable(const struct search *search)
{
    for (size_t i = search->nights->len; i-- > 0;) {
        GPtrArray *runs = ((struct night *)search->nights->pdata[i])->runs;
        for (size_t j = runs->len; j-- > 0;) {
            const struct digest *run = runs->pdata[j];
            if (run->error) {
                warn_of(search, run->error);
                g_ptr_array_remove_index(runs, j);
            }
        }
        if (!runs->len)
            g_ptr_array_remove_index(search->nights, i);
    }
}

static int compare_numbers(double a, double b)
{
    a = fmax(a, -1), b = fmax(b, -1);
    return (a > b) - (a < b);
}

/* Names decide where they can, because an old commit may be traced at any time. */
static int by_age(const void *a, const void *b, void *all_numbered)
{
    const struct night *left = *(struct night *const *)a, *right = *(struct night *const *)b;
    int order = all_numbered ? compare_numbers(left->number, right->number) : 0;
    if (!order)
        order = compare_numbers(((const struct digest *)left->runs->pdata[0])->started,
                                ((const struct digest *)right->runs->pdata[0])->started);
    return order ? order : strcmp(left->name, right->name);
}

GPtrArray *nights_load(const char *folder, cJSON *warnings, GError **error)
{
    g_autoptr(GPtrArray) nights = g_ptr_array_new_with_free_func(destroy_night);
    g_autoptr(GRegex) numbered =
        g_regex_new("^\\D*(\\d{4}[-/]?\\d\\d[-/]?\\d\\d(?!\\d)|\\d+$)", 0, 0, nullptr);
    struct search search = {nights, warnings, numbered};
    if (!search_folder(&search, folder, "", 1, error))
        return nullptr;
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    bool all_numbered = true;
    for (size_t i = 0; i < nights->len; i++) {
        const struct night *night = nights->pdata[i];
        g_ptr_array_extend(runs, night->runs, nullptr, nullptr);
        all_numbered &= !isnan(night->number);
    }
    run_set_load(runs, &(struct reading){});
    drop_unusable(&search);
    if (!nights->len) {
        error_set(error, "%s holds no usable traces. %s", folder,
                  warnings->child ? warnings->child->valuestring
                                  : "A night is a .gputrace file, or a folder of them.");
        return nullptr;
    }
    g_ptr_array_sort_with_data(nights, by_age, GINT_TO_POINTER(all_numbered));
    return g_steal_pointer(&nights);
}
