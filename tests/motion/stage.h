// Helpers for tests with worked answers. A "stage" is a world whose map is drawn as rows of text.
#ifndef ABUT_TESTS_MOTION_STAGE_H
#define ABUT_TESTS_MOTION_STAGE_H

#include "tiles/scene.h"

#define UP ((abut_vec){0, -1})

// The tolerance for a position that cannot be exact, for a body about one cell in size.
#define NEAR 1e-4

// Creates a world and its map. The rows are drawn as for scene().
abut_world *stage(const char *rows);
// Destroys a world and its map.
void destroy_stage(abut_world *world);

// Adds a layer that holds one solid shape, given in world coordinates, and releases the shape.
void add_solid(abut_map *map, abut_shape shape, uint32_t faces_off);

// Adds a layer that holds one solid polygon with these vertices.
#define add_outline(map, ...)                                                                      \
    add_solid(                                                                                     \
        map,                                                                                       \
        abut_polygon((abut_vec[]){__VA_ARGS__}, COUNT(((abut_vec[]){__VA_ARGS__})), NULL, NULL),   \
        0)

abut_body add_body(abut_world *world, abut_shape shape, abut_vec at, abut_body_desc desc);
abut_vec position_of(const abut_world *world, abut_body body);

// Calls abut_move(), and asserts that the move succeeds, is neither stuck nor cut short, and ends
// outside the map's solids.
abut_move_result checked_move(const abut_world *world, abut_shape shape, abut_vec from,
                              abut_vec delta, abut_move_desc desc);

#endif
