#include "shim/record/module.h"

#include <link.h>
#include <stdio.h>

struct search {
    uintptr_t address;
    struct module *module;
};

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

static void read_build_id(const char *notes, size_t size, struct module *module)
{
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)(notes + at);
        const uint8_t *value = (const uint8_t *)(note + 1) + padded(note->n_namesz);
        at += sizeof *note + padded(note->n_namesz) + padded(note->n_descsz);
        if (at <= size && note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof "GNU" &&
            2 * note->n_descsz < sizeof module->build_id)
            for (size_t i = 0; i < note->n_descsz; i++)
                snprintf(module->build_id + 2 * i, 3, "%02x", value[i]);
    }
}

static int examine(struct dl_phdr_info *library, size_t, void *user)
{
    struct search *search = user;
    const ElfW(Phdr) *first = library->dlpi_phdr, *end = first + library->dlpi_phnum;
    bool inside = false;
    for (const ElfW(Phdr) *part = first; part < end; part++)
        inside |= part->p_type == PT_LOAD &&
                  search->address - library->dlpi_addr - part->p_vaddr < part->p_memsz;
    if (!inside)
        return 0;
    *search->module = (struct module){.bias = library->dlpi_addr, .name = library->dlpi_name};
    for (const ElfW(Phdr) *part = first; part < end; part++)
        if (part->p_type == PT_NOTE)
            read_build_id((const char *)(library->dlpi_addr + part->p_vaddr), part->p_memsz,
                          search->module);
    return 1;
}

bool module_find(const void *address, struct module *module)
{
    return dl_iterate_phdr(examine, &(struct search){(uintptr_t)address, module});
}
