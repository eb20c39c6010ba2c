// Draws the manual's figures into the current folder. The results that they show come from real
// calls of the library.
#include "figure.h"

static const struct {
    const char *path;
    void (*draw)(figure *self);
    int columns, rows;
    abut_vec view;
} figures[] = {
    {"builders.svg", draw_builders, 4, 2, {64, 40}},
    {"pair-queries.svg", draw_pair_queries, 3, 1, {96, 64}},
    {"minkowski.svg", draw_minkowski, 2, 1, {128, 72}},
    {"sprite-fits.svg", draw_sprite_fits, 3, 2, {48, 36}},
    {"traced-tiles.svg", draw_traced_tiles, 3, 2, {32, 20}},
    {"tile-kinds.svg", draw_tile_kinds, 1, 1, {256, 64}},
    {"seams.svg", draw_seams, 2, 1, {64, 32}},
    {"weld.svg", draw_weld, 2, 1, {32, 14}},
    {"camera.svg", draw_camera, 1, 1, {320, 112}},
    {"terrain.svg", draw_terrain, 3, 1, {96, 64}},
    {"responses.svg", draw_responses, 3, 1, {96, 64}},
    {"move-options.svg", draw_move_options, 3, 1, {96, 64}},
    {"guarantees.svg", draw_guarantees, 3, 1, {96, 64}},
    {"without-solver.svg", draw_without_solver, 2, 1, {128, 72}},
    {"separation.svg", draw_separation, 2, 1, {128, 80}},
    {"sight.svg", draw_sight, 2, 1, {128, 80}},
    {"free-place.svg", draw_free_place, 2, 1, {128, 64}},
    {"platformer.svg", draw_platformer, 1, 1, {320, 96}},
};

int main(void) {
    for (size_t i = 0; i < COUNT(figures); i++) {
        figure drawn;
        figure_open(&drawn, figures[i].path, figures[i].columns, figures[i].rows, figures[i].view);
        figures[i].draw(&drawn);
        figure_close(&drawn);
    }
}
