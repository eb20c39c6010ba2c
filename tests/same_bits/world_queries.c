// The part of the scene that queries a world's bodies and map.
#include "scene.h"

enum { VISITS = 2 * SHAPE_COUNT, CAPACITY = 12 };

static void note_finds(digest *seen, abut_listed listed, const abut_found *found) {
    SUCCEED(listed.status);
    note_bits(seen, listed.dropped);
    for (size_t i = 0; i < listed.count; i++) {
        note_found(seen, found[i]);
    }
}

static void note_world_hits(digest *seen, abut_listed listed, const abut_world_hit *hits) {
    SUCCEED(listed.status);
    note_bits(seen, listed.dropped);
    for (size_t i = 0; i < listed.count; i++) {
        note_world_hit(seen, hits[i]);
    }
}

void ask_world(digest *seen, const abut_world *world, const abut_shape *shapes, rng *random) {
    abut_found found[CAPACITY];
    abut_world_hit hits[CAPACITY];
    look_at_world(seen, world, shapes, random);
    for (int i = 0; i < VISITS; i++) {
        const abut_shape *shape = &shapes[i % SHAPE_COUNT];
        abut_pose pose = any_pose(random, 0, CROWD_SIZE);
        abut_vec delta = any_vec(random, -60, 60);
        abut_bounds rect = abut_shape_bounds(shape, pose);
        const abut_world_query *query = &(abut_world_query){.filter.sense = i % 2 ? 1 | WATER : 0};
        note_finds(seen, abut_world_at_point(world, pose.at, found, CAPACITY, query), found);
        note_finds(seen, abut_world_in_rect(world, rect, found, CAPACITY, query), found);
        note_finds(seen, abut_world_under(world, shape, pose, found, CAPACITY, query), found);
        note_world_hit(seen, abut_world_cast(world, shape, pose, delta, query));
        note_world_hit(seen, abut_world_ray(world, pose.at, delta, query));
        note_verdict(seen, abut_world_cast_any(world, shape, pose, delta, query));
        note_verdict(seen, abut_world_ray_any(world, pose.at, delta, query));
        note_world_hits(seen, abut_world_cast_all(world, shape, pose, delta, hits, CAPACITY, query),
                        hits);
        note_world_hits(seen, abut_world_ray_all(world, pose.at, delta, hits, CAPACITY, query),
                        hits);

        abut_nearest nearest = abut_world_nearest(world, shape, pose, 50, query);
        note_verdict(seen, (abut_verdict){nearest.status, nearest.hit});
        note_number(seen, nearest.distance);
        note_bounds(seen, (abut_bounds){nearest.from, nearest.to});
        note_found(seen, nearest.found);
    }
}
