/*
 * by_name NAME...: calls each GL function with every argument 0, as a careless app might, and
 * prints the error that it gave. One frame.
 */
#include "tests/apps/lib/app.h"

typedef void any_function(long, long, long, long, long, long, long, long, long, long, long, long,
                          long, long, long, long);

int main(int argc, char **argv)
{
    struct app app = app_open("glx-compat");
    for (int i = 1; i < argc; i++) {
        any_function *function = (any_function *)glXGetProcAddress((const GLubyte *)argv[i]);
        function(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
        if (strcmp(argv[i], "glBegin") == 0)
            glEnd();
        printf("%s %#x\n", argv[i], glGetError());
        fflush(stdout);
    }
    app_swap(&app);
    app_close(&app);
    return 0;
}
