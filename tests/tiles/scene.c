// Defines the tile for each character of a scene, then sets a cell for each character of its text.
#include "tiles/scene.h"

abut_map *scene(const char *rows) {
    static const struct {
        uint32_t id;
        abut_tile_desc desc;
    } legend[] = {{'/', {.slope = {0, 16}}},
                  {'L', {.slope = {16, 0}}},
                  {'_', {.gaps.top = 8}},
                  {'=', {.faces_off = ABUT_PLANK}},
                  {'|', {.gaps.right = 15}},
                  {'-', {.gaps = {.top = 1, .bottom = 13}}},
                  {'g', {.category = GLASS, .user = 7}},
                  {'~', {.category = WATER, .passable = true}}};
    abut_map *map = abut_map_create(NULL, NULL);
    abut_map_add_layer(map, &(abut_layer_desc){.cell_size = {16, 16}}, NULL);
    for (size_t i = 0; i < COUNT(legend); i++) {
        uint32_t id = legend[i].id;
        assert_ok(abut_map_define_tiles(map, SCENE_LAYER, id, id, &legend[i].desc, NULL));
    }
    for (abut_cell cell = {0}; *rows; rows++) {
        if (*rows != '.' && *rows != '\n') {
            assert_ok(abut_map_set_cell(map, SCENE_LAYER, cell, (uint32_t)*rows, NULL));
        }
        cell = *rows == '\n' ? (abut_cell){0, cell.y + 1} : (abut_cell){cell.x + 1, cell.y};
    }
    return map;
}
