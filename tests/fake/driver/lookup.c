/* Every EGL and core GL function that no other file defines does nothing, and succeeds. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef intptr_t function(void);

static intptr_t gl_nothing(void)
{
    return 0;
}

static intptr_t egl_nothing(void)
{
    return 1;
}

#define FUNCTION(api, name) function api##name __attribute__((weak, alias(#api "_nothing")));
#include "fake_functions.h"
#undef FUNCTION

static const struct entry {
    const char *name;
    function *address;
} entries[] = {
#define FUNCTION(api, name) {#api #name, api##name},
#include "fake_functions.h"
    {0}};

function *eglGetProcAddress(const char *name);

function *eglGetProcAddress(const char *name)
{
    for (const struct entry *entry = entries; entry->name; entry++) {
        size_t size = strlen(entry->name);
        if (strncmp(name, entry->name, size) == 0 &&
            (!name[size] || (strlen(name + size) == 3 && strstr("EXT KHR OES ARB", name + size))))
            return entry->address;
    }
    return nullptr;
}
