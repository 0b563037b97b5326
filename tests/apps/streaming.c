/* Frames that are nothing but small buffer uploads, every fourth of them through a mapping. */
#include "tests/apps/lib/app.h"

enum { FRAMES = 100, UPLOADS = 800, BYTES = 32 << 10 };

int main(void)
{
    static char data[BYTES];
    struct app app = app_open("glx-core");
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, BYTES, nullptr, GL_STREAM_DRAW);
    for (int i = 1; i <= FRAMES * UPLOADS; i++) {
        if (i % 4) {
            glBufferSubData(GL_ARRAY_BUFFER, 0, BYTES, data);
        } else {
            CHECK(glMapBufferRange(GL_ARRAY_BUFFER, 0, BYTES, GL_MAP_WRITE_BIT));
            CHECK(glUnmapBuffer(GL_ARRAY_BUFFER));
        }
        if (i % UPLOADS == 0)
            app_swap(&app);
    }
    app_close(&app);
    return 0;
}
