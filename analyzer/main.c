#include "analyzer/verb.h"

#include <locale.h>

int main(int argc, char **argv)
{
    /* Output is UTF-8 with decimal points, whatever the user's locale. */
    setlocale(LC_CTYPE, "C.UTF-8");
    return verb_dispatch(argc, argv);
}
