/* Each swap adds a byte to the file $SWAP_COUNT, which is a count that outlasts any exit. */
#include "tests/fake/interposer.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static void swapped(void)
{
    const char *path = getenv("SWAP_COUNT");
    int file = path ? open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (file < 0 || write(file, ".", 1) != 1)
        abort();
    close(file);
}
