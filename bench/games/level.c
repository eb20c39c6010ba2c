// Generates each map from a fixed seed.
#include "level.h"

#include "allocate.h"
#include "common/cave.h"

enum { STOREYS = 4, STOREY_HEIGHT = 14, STOREY_WIDTH = 512, HIGHEST_GROUND = 6, PLANK_HEIGHT = 3 };

static void fill(tile_map *map, int left, int top, int width, int height, tile_id tile) {
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            map->cells[y * map->width + x] = tile;
        }
    }
}

static tile_map walled_room(int32_t width, int32_t height) {
    tile_map map = {width, height, allocate((size_t)width * (size_t)height, sizeof(uint32_t))};
    fill(&map, 0, 0, width, height, TILE_FULL);
    fill(&map, 1, 1, width - 2, height - 2, TILE_OPEN);
    return map;
}

// Lays flat stretches from left to right. Each ends a cell higher or lower, by a ramp or a ledge.
static void lay_storey(tile_map *map, int bottom, rng *random) {
    int ground = HIGHEST_GROUND / 2;
    for (int x = 1; x < map->width - 1;) {
        int length = random_int(random, 4, 10);
        length = x + length < map->width - 1 ? length : map->width - 1 - x;
        fill(map, x, bottom - ground, length, ground, TILE_FULL);
        if (length > 4 && random_int(random, 0, 1)) {
            fill(map, x + 1, bottom - ground - PLANK_HEIGHT, length - 2, 1, TILE_PLANK);
        }
        x += length;
        bool rises = ground == 1 || (ground < HIGHEST_GROUND && random_int(random, 0, 1));
        if (random_int(random, 0, 3) > 0) {
            fill(map, x - 1, bottom - ground - rises, 1, 1, rises ? TILE_RAMP_UP : TILE_RAMP_DOWN);
        }
        ground += rises ? 1 : -1;
    }
}

tile_map level_of_storeys(void) {
    rng random = {11};
    tile_map map = walled_room(STOREY_WIDTH, STOREYS * STOREY_HEIGHT + 2);
    for (int storey = 1; storey <= STOREYS; storey++) {
        lay_storey(&map, storey * STOREY_HEIGHT + 1, &random);
    }
    return map;
}

tile_map level_of_cave(int32_t side) {
    return (tile_map){side, side, or_exit(cave_generate(side, side, 1))};
}

tile_map level_of_pillars(int32_t side) {
    enum { SPACING = 10, PILLAR = 2, CLEARING = 5 };

    rng random = {12};
    tile_map map = walled_room(side, side);
    for (int y = 1; y + SPACING < side; y += SPACING) {
        for (int x = 1; x + SPACING < side; x += SPACING) {
            int left = x + random_int(&random, 0, SPACING - 2 * PILLAR);
            int top = y + random_int(&random, 0, SPACING - 2 * PILLAR);
            if (abs(left - side / 2) > CLEARING || abs(top - side / 2) > CLEARING) {
                fill(&map, left, top, PILLAR, PILLAR, TILE_FULL);
            }
        }
    }
    return map;
}
