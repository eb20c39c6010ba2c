// Seeded scenes of tiles and bodies for the tests of sight, and measures of a visible polygon.
#ifndef TESTS_SIGHT_SCENES_H
#define TESTS_SIGHT_SCENES_H

#include "common/random.h"
#include "support/check.h"

#define PI 3.141592653589793

enum { SCENE_CELLS = 14, MOST_SCENE_BODIES = 8 };

// What a scene has besides full cells on an orthogonal grid, as bits.
enum {
    WITH_SHAPED_TILES = 1,
    WITH_BODIES = 2,
    WITH_CURVES = 4,
    WITH_ONE_WAY = 8,
    WITH_ODD_GRID = 16, // Isometric or hexagonal cells, or tiles that overhang.
    WITH_SOLID_EDGES = 32,
    WITH_TWO_LAYERS = 64,
    WITH_ODD_UNITS = 128 // Sizes and offsets that a double does not hold exactly.
};

typedef struct scene {
    abut_map *map;
    abut_world *world;
    double cell;
    abut_shape shapes[MOST_SCENE_BODIES];
    abut_body bodies[MOST_SCENE_BODIES];
    size_t body_count;
} scene;

scene random_scene(rng *random, unsigned with);
void destroy_scene(scene *self);

// A viewer that often stands on a grid line, a corner or a surface, and often has a cone.
abut_viewer random_viewer(rng *random, const scene *self);

// A map of 16 x 16 cells from one character a cell: # is full, - a plank, and ~ water of
// category 2.
abut_map *map_of_text(int width, const char *text);

double area_of(abut_visible seen);

// How far the polygon reaches from the eye in a unit direction. Sets `*met` to the edge there.
double reach_of(abut_visible seen, abut_vec eye, abut_vec direction, const abut_sight_edge **met);

#endif
