// Checks that baking a level and opening the result gives the same level.
#ifndef TESTS_LOAD_BAKE_ROUND_TRIP_H
#define TESTS_LOAD_BAKE_ROUND_TRIP_H

#include <abut/load.h>

// How many random positions each level is queried from, before ABUT_TEST_SCALE is applied.
enum { ROUND_TRIP_QUERIES = 40 };

// Fails the test unless the baked and reopened level has the same description as `loaded`, gives
// bit-identical query results, and bakes to the same bytes. Destroys `loaded`. Returns how many of
// the rays and casts hit something.
size_t check_bake_round_trip(abut_level *loaded);

// A judge that makes every tile and object solid.
void make_solid(void *context, const abut_load_item *item, abut_tile_desc *tile);

#endif
