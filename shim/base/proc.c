#include "shim/base/proc.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

char *read_small_file(char *text, size_t size, const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = file < 0 ? 0 : read(file, text, size - 1);
    if (file >= 0)
        close(file);
    got -= got > 0 && text[got - 1] == '\n';
    text[MAX(got, 0)] = 0;
    return text;
}

char *read_thread_file(char *text, size_t size, int thread_id, const char *file)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/self/task/%d/%s", thread_id, file);
    return read_small_file(text, size, path);
}

void for_each_number_in(const char *folder, void visit(int number, void *user), void *user)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (struct dirent *entry; (entry = readdir(entries));)
        if (entry->d_name[0] != '.')
            visit((int)strtol(entry->d_name, nullptr, 10), user);
    closedir(entries);
}
