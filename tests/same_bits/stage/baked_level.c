// Takes the loader's place in builds of the core alone. Its one level is what bake.c wrote.
#include "tests/same_bits/digest.h"

#include <abut/load.h>

extern const unsigned char baked_stage[];
extern const size_t baked_stage_size;

struct abut_level {
    abut_map *map;
};

abut_level *abut_level_load(const char *path, const abut_load_desc *desc, abut_error *error) {
    static abut_level level;
    REQUIRE(path && !desc);
    level.map = abut_map_create(NULL, error);
    abut_world *world = abut_world_create(&(abut_world_desc){.map = level.map}, error);
    abut_snapshot *snapshot = abut_snapshot_create(NULL, error);
    SUCCEED(abut_snapshot_read(snapshot, baked_stage, baked_stage_size, error));
    SUCCEED(abut_world_restore(world, snapshot, error));
    abut_snapshot_destroy(snapshot);
    abut_world_destroy(world);
    return &level;
}

abut_map *abut_level_map(abut_level *level) { return level->map; }

void abut_level_destroy(abut_level *level) { abut_map_destroy(level->map); }
