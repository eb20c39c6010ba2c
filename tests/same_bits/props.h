// The seeded shapes, poses and map that the scene is played with.
//
// The scene is built with a game's flags, so its own arithmetic must leave the compiler no choice:
// it never adds to a product, and never draws two random numbers in one expression.
#ifndef ABUT_TESTS_SAME_BITS_PROPS_H
#define ABUT_TESTS_SAME_BITS_PROPS_H

#include "common/random.h"
#include "digest.h"

// The shapes come in this order: those with no area, the convex ones that own no memory, the rest.
enum { FIRST_WITH_AREA = 3, FIRST_COMPLEX = 11, SHAPE_COUNT = 19 };

enum { MAP_CELLS = 64, CELL_SIZE = 16, MAP_SIZE = MAP_CELLS * CELL_SIZE, WATER = 2 };

void make_shapes(abut_shape shapes[SHAPE_COUNT]);
void release_shapes(abut_shape shapes[SHAPE_COUNT]);

// Both coordinates are from `low` to `high`. One in four is on whole pixels, so that there are
// ties.
abut_vec any_vec(rng *random, double low, double high);

// Some are turned and some mirrored.
abut_pose any_pose(rng *random, double low, double high);

abut_map *make_map(rng *random);
void edit_map(abut_map *map, rng *random);

#endif
