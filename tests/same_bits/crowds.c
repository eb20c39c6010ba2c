// The part of the scene that moves crowds through a map, with the options of walkers and of balls.
#include "scene.h"

enum { CROWD = 24, FRAMES = 8 };

// Returns the union of the flags of every move.
static unsigned move_crowd(digest *seen, const abut_map *map, const abut_shape *shape,
                           abut_move_desc desc, rng *random) {
    abut_vec positions[CROWD], deltas[CROWD];
    abut_move_result results[CROWD];
    uint8_t flags[CROWD] = {0};
    unsigned all_flags = 0;
    desc.flags = flags;
    for (int i = 0; i < CROWD; i++) {
        positions[i] = any_vec(random, 0, MAP_SIZE);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < CROWD; i++) {
            deltas[i] = any_vec(random, -40, 40);
            // Most bodies fall, and the rest jump. Some are lifted first, which was_on_ground must
            // undo.
            deltas[i].y += random_int(random, 0, 3) ? 40 : -40;
            positions[i].y -= random_int(random, 0, 3) ? 0 : 2;
        }
        SUCCEED(abut_map_move_batch(map, shape, positions, deltas, 0, CROWD, results, &desc));
        for (int i = 0; i < CROWD; i++) {
            note_vec(seen, positions[i]);
            note_vec(seen, results[i].deflected);
            note_bits(seen, flags[i]);
            note_hit_flag(seen, results[i].at_ledge);
            all_flags |= flags[i];
        }
    }
    return all_flags;
}

digest play_crowds(const abut_shape *shapes) {
    digest seen = {0};
    rng random = {7};
    abut_map *map = make_map(&random);
    const abut_move_desc walker = {.up = {0, -1},
                                   .snap = 4,
                                   .step = 3,
                                   .was_on_ground = true,
                                   .stop_at_ledge = true,
                                   .stop_at_ceiling = true};
    abut_move_desc ball = {.response = ABUT_BOUNCE};
    unsigned all_flags = 0;
    for (int i = FIRST_WITH_AREA; i < SHAPE_COUNT; i++) {
        all_flags |= move_crowd(&seen, map, &shapes[i], walker, &random);
        ball.up.y = i % 2 ? -1 : 0;
        ball.bounce_loss = random_between(&random, 0, 1);
        ball.bounce_friction = random_between(&random, 0, 0.5);
        ball.bounce_threshold = random_between(&random, 0, 20);
        all_flags |= move_crowd(&seen, map, &shapes[i], ball, &random);
    }
    const unsigned touches = ABUT_ON_GROUND | ABUT_ON_CEILING | ABUT_ON_WALL | ABUT_ON_LEFT_WALL |
                             ABUT_ON_RIGHT_WALL | ABUT_AT_LEDGE;
    REQUIRE((all_flags & touches) == touches);
    abut_map_destroy(map);
    return seen;
}
