// Builds the platformer's map from rows of text.
#include "game.h"

#include <string.h>

// Each character of `marks` stands for the tile at the same index of `tiles`, whose id is that
// index plus 1.
static const char marks[] = "#/`=^oF";
static const abut_tile_desc tiles[] = {
    {.category = GROUND},
    {.category = GROUND, .slope = {0, TILE}},
    {.category = GROUND, .slope = {TILE, 0}},
    {.category = PLANK, .gaps.bottom = 12, .faces_off = ABUT_PLANK},
    {.category = SPIKES, .gaps.top = 8, .passable = true},
    {.category = COIN, .gaps = {4, 4, 4, 4}, .passable = true},
    {.category = FLAG, .passable = true},
};
// clang-format off
static const char layout[ROWS][COLUMNS + 1] = {
    "                                              #                              ",
    "                                              #                              ",
    "                                              #    o                         ",
    "                                              #   ###                        ",
    "                                              #   ###                        ",
    "                                              #   ###                        ",
    "                  #########                   #   ###                        ",
    "                  #########                   #   ###                        ",
    "                  ####            o               ###                        ",
    "              o   ####           ###         o    ###                        ",
    "             ===  ####           ###        #########                        ",
    "       o          ####           ###        #########                        ",
    "      /##`   ===  ####           ###        #########          o             ",
    "     /####`           o          ###^^^^^^^^#########    o                 F ",
    "#############################################################################",
    "#############################################################################",
};
// clang-format on

void build_map(void) {
    abut_error error;
    game.map = abut_map_create(NULL, &error);
    must_have(game.map, &error);
    abut_layer_desc grid = {.cell_size = {TILE, TILE},
                            .width = COLUMNS,
                            .height = ROWS,
                            .solid_beyond = ABUT_LEFT | ABUT_RIGHT};
    game.layer = abut_map_add_layer(game.map, &grid, &error);
    must_have(game.layer, &error);
    for (uint32_t id = 1; id <= sizeof tiles / sizeof *tiles; id++) {
        must(abut_map_define_tiles(game.map, game.layer, id, id, &tiles[id - 1], NULL));
    }
    for (int y = 0; y < ROWS; y++) {
        for (int x = 0; x < COLUMNS; x++) {
            const char *mark = strchr(marks, layout[y][x]);
            uint32_t id = mark ? (uint32_t)(mark - marks) + 1 : 0;
            must(abut_map_set_cell(game.map, game.layer, (abut_cell){x, y}, id, NULL));
        }
    }
}
