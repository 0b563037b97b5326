#include "demo/capture.h"

#include "demo/memory.h"

#include <GL/glew.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static int window_width, window_height;
static size_t row_bytes;
static GLubyte *pixels;

void capture_init(int width, int height)
{
    window_width = width;
    window_height = height;
    row_bytes = (size_t)width * 3;
    pixels = memory_allocate(row_bytes * height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
}

void capture_finish(void)
{
    free(pixels);
}

void capture_read(void)
{
    glReadPixels(0, 0, window_width, window_height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
}

void capture_read_repeatedly(int million_pixels)
{
    for (long long left = million_pixels * 1000000LL; left > 0;
         left -= window_width * window_height)
        capture_read();
}

void capture_save(const char *path)
{
    capture_read();
    FILE *file = fopen(path, "wb");
    if (file) {
        fprintf(file, "P6\n%d %d\n255\n", window_width, window_height);
        // GL's rows start at the bottom.
        for (int y = window_height - 1; y >= 0; y--)
            fwrite(pixels + y * row_bytes, 1, row_bytes, file);
    }
    if (!file || ferror(file) || fclose(file) != 0)
        err(EXIT_FAILURE, "cannot write %s", path);
}
