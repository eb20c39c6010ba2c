// Two worlds that are kept the same: one searches its trees, and the other tries every body.
#ifndef TESTS_WORLD_TWINS_H
#define TESTS_WORLD_TWINS_H

#include "crowd.h"

typedef struct twins {
    abut_world *quick, *plain;
} twins;

// `desc` may be null.
twins twins_create(const abut_world_desc *desc);
void twins_destroy(twins both);

abut_body twins_add(twins both, const abut_body_desc *desc);
void twins_remove(twins both, abut_body body);

// A cave of full tiles and ramps, with cells of 1, from the origin.
abut_map *random_cave(rng *random, int32_t side, bool solid_beyond);

void assert_same_hit(const abut_world_hit *got, const abut_world_hit *want);

#endif
