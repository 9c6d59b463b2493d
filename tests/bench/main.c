#include "bench/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv)
{
    const char *part = argc > 1 ? argv[1] : "";
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("LC_ALL", UTF8_LOCALE, 1);
    if (strcmp(part, "scale") == 0 || part[0] == '\0') { /* first, while this process is small */
        bench_scale();
    }
    if (strcmp(part, "physics") == 0 || part[0] == '\0') {
        bench_physics();
    }
    if (strcmp(part, "frames") == 0 || part[0] == '\0') {
        bench_frames();
    }
    if (strcmp(part, "soak") == 0) {
        bench_soak();
    }
    return EXIT_SUCCESS;
}
