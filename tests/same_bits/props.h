// The seeded shapes, poses and map that all parts of the scene use.
//
// This program is compiled with whatever flags a game might use, so its own arithmetic must leave
// the compiler no choice. It never adds to a product, which could be fused into one instruction,
// and never draws two random numbers in one expression, whose order would be unspecified.
#ifndef ABUT_TESTS_SAME_BITS_PROPS_H
#define ABUT_TESTS_SAME_BITS_PROPS_H

#include "common/random.h"
#include "digest.h"

// The shapes are in this order: those with no area, then convex ones that own no memory, then the
// rest.
enum { FIRST_WITH_AREA = 3, FIRST_COMPLEX = 11, SHAPE_COUNT = 19 };

enum { MAP_CELLS = 64, CELL_SIZE = 16, MAP_SIZE = MAP_CELLS * CELL_SIZE, WATER = 2 };

void make_shapes(abut_shape shapes[SHAPE_COUNT]);
void release_shapes(abut_shape shapes[SHAPE_COUNT]);

// Both coordinates are from `low` to `high`. One vector in four has whole coordinates, to cause
// ties.
abut_vec any_vec(rng *random, double low, double high);

// A random position as from any_vec(). Some poses are also turned, and some are mirrored.
abut_pose any_pose(rng *random, double low, double high);

abut_map *make_map(rng *random);
void edit_map(abut_map *map, rng *random);

#endif
