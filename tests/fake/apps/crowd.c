/*
 * Four threads at once each make 3 windows of 400 frames, with programs, textures, scene tags and a
 * stall long enough for a snapshot.
 */
#include "tests/fake/app.h"

#include <pthread.h>

enum { THREADS = 4, WINDOWS = 3, BURSTS = 8, BURST_FRAMES = 50 };

static void load_something(int number)
{
    char text[64];
    GLuint shader = glCreateShader(GL_FRAGMENT_SHADER), program = glCreateProgram(), texture;
    snprintf(text, sizeof text, "scene:level %d", number);
    glDebugMessageInsert(GL_DEBUG_SOURCE_APPLICATION, GL_DEBUG_TYPE_MARKER, 0,
                         GL_DEBUG_SEVERITY_NOTIFICATION, -1, text);
    glShaderSource(shader, 1, &(const char *){text}, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glLinkProgram(program);
    glUseProgram(program);
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 16, 16);
}

static void *render(void *root)
{
    for (int window = 0; window < WINDOWS; window++) {
        struct fake_app app = fake_open_sharing(root);
        for (int burst = 0; burst < BURSTS; burst++) {
            load_something(burst);
            sleep_ms(burst == 3 ? 80 : 1);
            fake_frames(&app, BURST_FRAMES);
        }
        fake_close(&app);
    }
    return nullptr;
}

int main(void)
{
    pthread_t threads[THREADS];
    struct fake_app root = fake_open();
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], nullptr, render, root.context) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], nullptr);
    return 0;
}
