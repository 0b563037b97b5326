/* Exports its own functions under the names of common libraries, and draws 10 frames. */
#include "tests/fake/app.h"

#define OWN(name)                                \
    void name(void);                             \
    void name(void)                              \
    {                                            \
        check_failed(__FILE__, __LINE__, #name); \
    }
OWN(ZSTD_createCCtx)
OWN(ZSTD_compress2)
OWN(ZSTD_compressBound)
OWN(ZSTD_isError)
OWN(ZSTD_XXH64_update)
OWN(XXH64)
OWN(XXH3_64bits)
OWN(cJSON_CreateObject)
OWN(buffer_append)
OWN(ring_create)
OWN(options_init)

int main(void)
{
    struct fake_app app = fake_open();
    glCompileShader(glCreateShader(GL_VERTEX_SHADER));
    fake_frames(&app, 10);
    return 0;
}
