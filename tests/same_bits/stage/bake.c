// bake-stage LEVEL FILE.c: writes a level's map as a snapshot in a C array, for baked_level.c.
#include "tests/same_bits/digest.h"

#include <abut/load.h>
#include <stdio.h>

int main(int argc, char **argv) {
    static unsigned char bytes[1 << 16];
    REQUIRE(argc == 3);
    abut_error error;
    abut_level *level = abut_level_load(argv[1], NULL, &error);
    require(level, error.message, __FILE__, __LINE__);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = abut_level_map(level)}, NULL);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, NULL);
    size_t size = 0;
    SUCCEED(abut_world_save(world, snapshot, NULL));
    SUCCEED(abut_snapshot_write(snapshot, bytes, sizeof bytes, &size, NULL));
    abut_snapshot_destroy(snapshot);
    abut_world_destroy(world);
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
