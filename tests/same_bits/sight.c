// Sight and the free place, in a world that another part of the scene has built.
#include "scene.h"

enum { LOOKS = 12 };

void look_at_world(digest *seen, const abut_world *world, const abut_shape *shapes, rng *random) {
    abut_sight *sight = abut_sight_create(NULL, NULL);
    for (int i = 0; i < LOOKS; i++) {
        abut_pose pose = any_pose(random, 0, CROWD_SIZE);
        abut_place place =
            abut_world_free_place(world, &shapes[FIRST_WITH_AREA + i], pose, 40, NULL);
        note_verdict(seen, (abut_verdict){place.status, place.found});
        note_vec(seen, place.moved);

        abut_viewer viewer = {.at = place.found ? place.at : pose.at, .radius = 90};
        if (i % 2) {
            viewer.facing = abut_turn(random_between(random, 0, 7));
            viewer.spread = i / 2.0;
        }
        abut_visible visible = abut_world_visible(world, &viewer, sight, NULL);
        note_verdict(seen, (abut_verdict){visible.status, visible.inside});
        for (size_t k = 0; k < visible.count; k++) {
            note_vec(seen, visible.edges[k].from);
            note_found(seen, visible.edges[k].found);
        }
        note_bits(seen, abut_sight_bodies(sight, world, NULL, 0, NULL).dropped);
        note_bits(seen, abut_sight_cells(sight, abut_world_map(world), 1, NULL, 0).dropped);
    }
    abut_sight_destroy(sight);
}
