// Helpers for the world's tests: random crowds of convex shapes, and checks of a step's contacts.
#ifndef TESTS_WORLD_CROWD_H
#define TESTS_WORLD_CROWD_H

#include "common/random.h"
#include "support/check.h"

// A circle, box, capsule or triangle, in one of nine sizes from `scale` to twice `scale`.
abut_shape random_shape(rng *random, double scale);

// Adds bodies at random in the square from `low` to `high`.
void add_crowd(abut_world *world, rng *random, size_t count, double low, double high);

// Adds a body with one shape and no options. A weight of 0 means the default.
abut_body add_at(abut_world *world, abut_shape shape, double x, double y, double weight);

abut_vec position_of(const abut_world *world, abut_body body);

size_t contact_count(const abut_world *world);

// Checks the last step's contacts, and their order, against abut_collide() on every pair.
void assert_brute_force(const abut_world *world);

// A hash of the bits of every handle, position and contact.
uint64_t world_hash(const abut_world *world);

#endif
