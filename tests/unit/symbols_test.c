#include "analyzer/run/symbols.h"
#include "tests/support/report_asserts.h"

#include <dlfcn.h>
#include <link.h>

static struct builder trace;

static __attribute__((noinline)) uint64_t return_offset(void)
{
    Dl_info info;
    struct link_map *module;
    void *address = __builtin_return_address(0);
    assert_true(dladdr1(address, &info, (void **)&module, RTLD_DL_LINKMAP));
    return (uintptr_t)address - module->l_addr;
}

static inline __attribute__((always_inline)) uint64_t inlined_caller(int *line)
{
    volatile uint64_t offset = (*line = __LINE__, return_offset());
    return offset;
}

/* The first module listed is the program itself. */
static int read_build_id(struct dl_phdr_info *module, size_t, void *hex)
{
    static const char head[] = "\4\0\0\0\24\0\0\0\3\0\0\0GNU";
    for (const ElfW(Phdr) *part = module->dlpi_phdr; part < module->dlpi_phdr + module->dlpi_phnum;
         part++) {
        const uint8_t *note = part->p_type == PT_NOTE
                                  ? memmem((void *)(module->dlpi_addr + part->p_vaddr),
                                           part->p_memsz, head, sizeof head)
                                  : nullptr;
        for (int i = 0; note && i < 20; i++)
            g_string_append_printf(hex, "%02x", note[sizeof head + i]);
    }
    return 1;
}

/* Stack 1 is a call from this program, through libGL. */
static struct run *run_with_stack(const char *build_id, uint64_t offset)
{
    uint8_t frames[4 * VARINT_MAX];
    uint8_t *end = varint_put(varint_put(varint_put(varint_put(frames, 2), 0x10), 1), offset);
    builder_init(&trace, "");
    BUILDER_ADD(&trace, module, 1, text_of("/proc/self/exe"), text_of(build_id));
    BUILDER_ADD(&trace, module, 2, text_of("/absent/libGL.so.1"), text_of("00"));
    BUILDER_ADD(&trace, stack, 1, {(char *)frames, end - frames});
    return builder_run(&trace);
}

TEST(an_address_gives_function_file_and_line)
{
    int line;
    g_autoptr(GString) build_id = g_string_new("");
    dl_iterate_phdr(read_build_id, build_id);
    struct run *run = run_with_stack(build_id->str, inlined_caller(&line));
    g_autofree char *expected = g_strdup_printf("symbols_test.c:%d", line);
    assert_string_equal(stack_call_site(run, 1), expected);
    g_autoptr(cJSON) json = cJSON_CreateObject();
    stack_add_json(json, "stack", run, 1);
    assert_json_null(item_at(json, "stack", 0), "function");
    assert_text(item_at(json, "stack", 1), "function", "inlined_caller");
    assert_text(item_at(json, "stack", 2), "function", __func__);
    builder_finish(&trace);
}

TEST(another_build_gives_only_module_and_offset)
{
    struct run *run = run_with_stack("0123456789abcdef", 0x1234);
    assert_string_equal(stack_call_site(run, 1), "exe+0x1234");
    assert_null(stack_call_site(run, 2));
    builder_finish(&trace);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_address_gives_function_file_and_line),
        cmocka_unit_test(another_build_gives_only_module_and_offset),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
