// The part of the scene in which a crowd presses towards one point. The crowd is large enough for
// the separation solver to divide it among threads.
#include "scene.h"

enum { SIDE = 34, BODY_COUNT = SIDE * SIDE, FRAMES = 4 };

digest play_horde(const abut_shape *shapes, const setup *with) {
    (void)shapes;
    rng random = {9};
    abut_map *map = make_map(&random);
    abut_world_desc desc = {
        .map = map, .simd = with->simd, .broad = with->broad, .tasks = with->tasks};
    abut_world *world = abut_world_create(&desc, NULL);
    static abut_body bodies[BODY_COUNT];
    static abut_vec at[BODY_COUNT], deltas[BODY_COUNT];
    for (int i = 0; i < BODY_COUNT; i++) {
        double size = random_between(&random, 3, 4);
        int column = i % SIDE, row = i / SIDE;
        abut_shape shape = i % 3 ? abut_circle(size / 2) : abut_box(size, size);
        at[i] = (abut_vec){40 + 2.0 * column + size, 40 + 2.0 * row};
        bodies[i] = abut_world_add(
            world, &(abut_body_desc){.shape = &shape, .pose.at = at[i], .weight = size}, NULL);
    }
    digest seen = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < BODY_COUNT; i++) {
            deltas[i] = (abut_vec){(76 - at[i].x) / 128, (73 - at[i].y) / 128};
        }
        SUCCEED(abut_world_advance(world, bodies, at, deltas, 0, BODY_COUNT, NULL));
        note_bits(&seen, abut_world_hash(world));
    }
    seen.hits = abut_world_stats(world).contacts;
    REQUIRE(seen.hits > 3200);
    abut_world_destroy(world);
    abut_map_destroy(map);
    return seen;
}
