#include "analyzer/run/binary.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>

/* From the C++ runtime. */
char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status);

struct binary {
    Dwfl *session;
    Dwfl_Module *module;
    GStringChunk *names;
};

static bool is_build(Dwfl_Module *module, const char *build_id)
{
    const unsigned char *bits;
    GElf_Addr address;
    int size = dwfl_module_build_id(module, &bits, &address);
    g_autoptr(GString) hex = g_string_new("");
    for (int i = 0; i < size; i++)
        g_string_append_printf(hex, "%02x", bits[i]);
    return g_str_equal(hex->str, build_id);
}

static struct binary *open_file(const char *path, const char *build_id)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return nullptr;
    struct binary *binary = g_new(struct binary, 1);
    binary->names = g_string_chunk_new(1024);
    binary->session = dwfl_begin(&callbacks);
    binary->module = dwfl_report_elf(binary->session, path, path, -1, 0, true);
    dwfl_report_end(binary->session, nullptr, nullptr);
    if (binary->module && is_build(binary->module, build_id))
        return binary;
    binary_close(binary);
    return nullptr;
}

struct binary *binary_open(const char *path, const char *build_id)
{
    /* Distributions set this, and libdw would then send build IDs out and wait for downloads. */
    g_unsetenv("DEBUGINFOD_URLS");
    struct binary *binary = open_file(path, build_id);
    if (binary || strlen(build_id) < 3 || strchr(build_id, '/'))
        return binary;
    g_autofree char *debug_file =
        g_strdup_printf("/usr/lib/debug/.build-id/%.2s/%s.debug", build_id, build_id + 2);
    return open_file(debug_file, build_id);
}

void binary_close(struct binary *binary)
{
    if (!binary)
        return;
    dwfl_end(binary->session);
    g_string_chunk_free(binary->names);
    g_free(binary);
}

/* Without the parameter list, which can run to several lines. */
static const char *readable_name(struct binary *binary, const char *symbol)
{
    g_autofree char *name = symbol && g_str_has_prefix(symbol, "_Z")
                                ? __cxa_demangle(symbol, nullptr, nullptr, nullptr)
                                : nullptr;
    if (!name)
        return symbol;
    int depth = 0;
    for (char *at = strrchr(name, ')'); at && at > name; at--) {
        depth += (*at == ')') - (*at == '(');
        if (!depth) {
            *at = 0;
            break;
        }
    }
    return g_string_chunk_insert_const(binary->names, name);
}

/* In a stripped binary the nearest exported symbol is usually some other function. */
static const char *symbol_at(struct binary *binary, Dwarf_Addr address)
{
    GElf_Off offset;
    GElf_Sym symbol;
    const char *name =
        dwfl_module_addrinfo(binary->module, address, &offset, &symbol, nullptr, nullptr, nullptr);
    return name && offset < symbol.st_size ? readable_name(binary, name) : nullptr;
}

/* clang writes no address index, so its units have to be asked one by one. */
static Dwarf_Die *unit_at(struct binary *binary, Dwarf_Addr address, Dwarf_Addr *bias)
{
    Dwarf_Die *unit = dwfl_module_addrdie(binary->module, address, bias);
    if (unit && dwarf_haspc(unit, address - *bias) > 0)
        return unit;
    for (unit = nullptr; (unit = dwfl_module_nextcu(binary->module, unit, bias));)
        if (dwarf_haspc(unit, address - *bias) > 0)
            break;
    return unit;
}

static Dwarf_Word attribute_number(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word value = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &value);
    return value;
}

/* Appends the inlined functions at an address, and leaves `place` at the outermost one's call. */
static void add_inlined(Dwarf_Die *unit, Dwarf_Addr address, struct location *place, GArray *out)
{
    Dwarf_Die *innermost = nullptr, *scopes = nullptr;
    Dwarf_Files *files = nullptr;
    int count = dwarf_getscopes(unit, address, &innermost) > 0
                    ? dwarf_getscopes_die(innermost, &scopes)
                    : 0;
    dwarf_getsrcfiles(unit, &files, nullptr);
    for (int i = 0; i < count; i++) {
        if (dwarf_tag(&scopes[i]) != DW_TAG_inlined_subroutine)
            continue;
        place->function = dwarf_diename(&scopes[i]);
        g_array_append_val(out, *place);
        place->file =
            dwarf_filesrc(files, attribute_number(&scopes[i], DW_AT_call_file), nullptr, nullptr);
        place->line = (int)attribute_number(&scopes[i], DW_AT_call_line);
    }
    free(innermost);
    free(scopes);
}

void binary_locate(struct binary *binary, struct location place, GArray *locations)
{
    /* A return address is just past its call, and may belong to the next line. */
    Dwarf_Addr address = place.offset - 1, bias = 0;
    Dwarf_Die *unit = unit_at(binary, address, &bias);
    Dwarf_Line *line = unit ? dwarf_getsrc_die(unit, address - bias) : nullptr;
    if (line) {
        place.file = dwarf_linesrc(line, nullptr, nullptr);
        dwarf_lineno(line, &place.line);
        add_inlined(unit, address - bias, &place, locations);
    }
    place.function = symbol_at(binary, address);
    g_array_append_val(locations, place);
}
