// A figure of the manual: a grid of captioned panels, each a view of the world from (0, 0).
// Any failure ends the program, and leaves that figure's file as it was.
#ifndef DOCS_FIGURE_H
#define DOCS_FIGURE_H

#include "cli/command.h"
#include "cli/picture/panel.h"
#include "cli/picture/picture.h"
#include "cli/vector_math.h"

#include <abut/abut.h>

enum { TILE = 16 };

typedef struct figure {
    picture page;
    panel area;
    abut_canvas canvas;
    int columns, panels;
} figure;

// Starts a page of `columns` by `rows` panels, each of which shows a `view` of this size.
void figure_open(figure *self, const char *path, int columns, int rows, abut_vec view);
void figure_close(figure *self);

// Begins the next panel.
void figure_panel(figure *self, const char *title, const char *caption);

// Ends the program unless `status` is ABUT_OK.
void must(abut_status status);

// Builds a map from one character a cell, row by row: # is full, / and \ are ramps, - is a plank, _
// is a low slab, s is stairs, o is round and H is a ladder.
abut_map *map_from_text(int width, const char *text);

void show_map(figure *self, const abut_map *map);
void show_shape(figure *self, const abut_shape *shape, abut_pose pose, abut_ink ink);
// Draws a dashed outline, to show where a shape was or would be.
void show_ghost(figure *self, const abut_shape *shape, abut_pose pose);
void show_arrow(figure *self, abut_vec from, abut_vec to);
void show_dot(figure *self, abut_vec at);
void show_label(figure *self, abut_vec at, const char *text);

// Makes a move, and draws its start, its path through each hit, and its end.
abut_move_result show_move(figure *self, const abut_map *map, const abut_shape *shape,
                           abut_vec from, abut_vec delta, abut_move_desc desc);

// shapes.c
void draw_builders(figure *self);
void draw_pair_queries(figure *self);
void draw_minkowski(figure *self);
// sprites.c
void draw_sprite_fits(figure *self);
void draw_traced_tiles(figure *self);
// maps.c
void draw_tile_kinds(figure *self);
void draw_seams(figure *self);
void draw_weld(figure *self);
void draw_camera(figure *self);
// terrain.c
void draw_terrain(figure *self);
// moves.c
void draw_responses(figure *self);
void draw_move_options(figure *self);
void draw_guarantees(figure *self);
void draw_without_solver(figure *self);
// sight.c
void draw_sight(figure *self);
void draw_free_place(figure *self);
// worlds.c
void draw_separation(figure *self);
void draw_platformer(figure *self);

#endif
