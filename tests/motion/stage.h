// A world round a map that is drawn as text, for scenes with worked answers.
#ifndef ABUT_TESTS_MOTION_STAGE_H
#define ABUT_TESTS_MOTION_STAGE_H

#include "tiles/scene.h"

#define UP ((abut_vec){0, -1})

// The free side of a stop that cannot be exact, for a body of about one cell.
#define NEAR 1e-4

// Rows as for scene().
abut_world *stage(const char *rows);
void strike_stage(abut_world *world);

// Adds a layer that holds one solid shape, in world coordinates. It releases the shape.
void add_solid(abut_map *map, abut_shape shape, uint32_t faces_off);

// The same for an outline.
#define add_outline(map, ...)                                                                      \
    add_solid(                                                                                     \
        map,                                                                                       \
        abut_polygon((abut_vec[]){__VA_ARGS__}, COUNT(((abut_vec[]){__VA_ARGS__})), NULL, NULL),   \
        0)

abut_body add_body(abut_world *world, abut_shape shape, abut_vec at, abut_body_desc desc);
abut_vec position_of(const abut_world *world, abut_body body);

// abut_move(), which must succeed and end free.
abut_move_result go(const abut_world *world, abut_shape shape, abut_vec from, abut_vec delta,
                    abut_move_desc desc);

#endif
