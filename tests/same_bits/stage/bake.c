// bake-stage LEVEL FILE.c: bakes a level into a C array, for baked_level.c.
#include "tests/same_bits/digest.h"

#include <abut/load.h>
#include <stdio.h>

int main(int argc, char **argv) {
    static unsigned char bytes[1 << 16];
    REQUIRE(argc == 3);
    abut_error error;
    abut_level *level = abut_level_load(argv[1], NULL, &error);
    require(level, error.message, __FILE__, __LINE__);
    size_t size = 0;
    SUCCEED(abut_level_bake(level, bytes, sizeof bytes, &size, NULL));
    abut_level_destroy(level);

    FILE *file = fopen(argv[2], "w");
    if (!file) {
        perror(argv[2]);
        return 1;
    }
    fputs("#include <stddef.h>\nconst unsigned char baked_stage[] = {", file);
    for (size_t i = 0; i < size; i++) {
        fprintf(file, "%s%d,", i % 24 ? "" : "\n", bytes[i]);
    }
    fputs("};\nconst size_t baked_stage_size = sizeof baked_stage;\n", file);
    REQUIRE(!ferror(file) && fclose(file) == 0);
    return 0;
}
