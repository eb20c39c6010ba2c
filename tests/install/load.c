// Uses the installed loader: succeeds if the level that it is given has a "spawn".
#include <abut/load.h>

#include <stdio.h>

int main(int argc, char **argv) {
    abut_error error = {0};
    abut_level *level = argc == 2 ? abut_level_load(argv[1], NULL, &error) : NULL;
    if (!level) {
        (void)fprintf(stderr, "load: %s\n", error.message);
        return 1;
    }
    bool found = abut_level_find(level, NULL, "spawn", NULL) != NULL;
    abut_level_destroy(level);
    return found ? 0 : 1;
}
