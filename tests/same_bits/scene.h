// The parts of the scene. Each is seeded, and returns a digest of every result that it got.
#ifndef ABUT_TESTS_SAME_BITS_SCENE_H
#define ABUT_TESTS_SAME_BITS_SCENE_H

#include "props.h"

// The world's bodies start at coordinates from 0 to this.
enum { CROWD_SIZE = 400 };

// The choices that must not change any result.
typedef struct setup {
    abut_simd simd;
    abut_broad_kind broad;
    abut_tasks tasks;
} setup;

// The library calls in these five parts take no `setup`, so each part is played once.
digest play_shapes(const abut_shape *shapes);
digest play_pairs(const abut_shape *shapes);
digest play_map(const abut_shape *shapes);
digest play_crowds(const abut_shape *shapes);
digest play_turns(const abut_shape *shapes);

digest play_batches(const abut_shape *shapes, const setup *with);
digest play_bounds(const abut_shape *shapes, const setup *with);
digest play_horde(const abut_shape *shapes, const setup *with);
digest play_world(const abut_shape *shapes, const setup *with);

void ask_world(digest *seen, const abut_world *world, const abut_shape *shapes, rng *random);
void look_at_world(digest *seen, const abut_world *world, const abut_shape *shapes, rng *random);

#endif
