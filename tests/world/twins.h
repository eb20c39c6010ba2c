// Twin worlds, which get the same bodies. `quick` has the broad phase under test, and `plain` tests
// every body by brute force.
#ifndef TESTS_WORLD_TWINS_H
#define TESTS_WORLD_TWINS_H

#include "crowd.h"

typedef struct twins {
    abut_world *quick, *plain;
} twins;

// `desc` is for the quick world, and may be null. The plain world takes only its map.
twins twins_create(const abut_world_desc *desc);
void twins_destroy(twins both);

abut_body twins_add(twins both, const abut_body_desc *desc);
void twins_remove(twins both, abut_body body);

// A square map of random full tiles and ramps. Its cells are 1 wide, and start at the origin.
abut_map *random_cave(rng *random, int32_t side, bool solid_beyond);

void assert_same_hit(const abut_world_hit *got, const abut_world_hit *want);

#endif
