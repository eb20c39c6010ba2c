// The part of the scene that queries a map, and moves shapes through it, while it is being edited.
#include "scene.h"

enum { VISITS = 1200, MAX_HITS = 8, MAX_TILES = 32 };

static void note_face(void *seen, const abut_face *face) {
    note_bounds(seen, (abut_bounds){face->from, face->to});
    note_vec(seen, face->normal);
    note_bits(seen, face->one_way);
}

static void note_tiles(digest *seen, abut_listed listed, const abut_tile *tiles) {
    SUCCEED(listed.status);
    note_bits(seen, listed.dropped);
    for (size_t i = 0; i < listed.count; i++) {
        note_bounds(seen, tiles[i].bounds);
        note_bits(seen, (uint64_t)tiles[i].faces << 32 | tiles[i].value);
    }
}

static void ask_map(digest *seen, const abut_map *map, const abut_shape *shape, abut_pose pose,
                    abut_vec delta) {
    abut_map_contact met = abut_map_collide(map, shape, pose, NULL);
    note_contact(seen, met.contact);
    note_tile(seen, met.tile);
    note_verdict(seen, abut_map_overlap(map, shape, pose, NULL));
    note_map_hit(seen, abut_map_cast(map, shape, pose, delta, NULL));
    note_map_hit(seen, abut_map_ray(map, pose.at, delta, NULL));
    note_verdict(seen, abut_map_ray_any(map, pose.at, delta, NULL));

    abut_tile tiles[MAX_TILES];
    abut_vec to = {pose.at.x + delta.x, pose.at.y + delta.y};
    for (abut_layer layer = 0; (layer = abut_map_next_layer(map, layer));) {
        note_vec(seen, abut_map_to_cells(map, layer, pose.at));
        note_vec(seen, abut_map_to_world(map, layer, delta));
        note_tiles(seen, abut_map_tiles_on_line(map, layer, pose.at, to, tiles, MAX_TILES, NULL),
                   tiles);
        note_tiles(seen, abut_map_tiles_under(map, layer, shape, pose, tiles, MAX_TILES, NULL),
                   tiles);
    }
}

static void note_move(digest *seen, abut_move_result moved, const abut_move_hit *hits) {
    SUCCEED(moved.status);
    note_bits(seen, moved.stuck);
    note_bits(seen, moved.cut_short);
    note_vec(seen, moved.position);
    note_vec(seen, moved.deflected);
    for (uint32_t i = 0; i < moved.hit_count; i++) {
        note_number(seen, hits[i].t);
        note_vec(seen, hits[i].position);
        note_vec(seen, hits[i].normal);
        note_vec(seen, hits[i].point);
        note_tile(seen, hits[i].found.tile);
    }
}

digest play_map(const abut_shape *shapes) {
    digest seen = {0};
    rng random = {5};
    abut_map *map = make_map(&random);
    for (int i = 0; i < VISITS; i++) {
        const abut_shape *shape = &shapes[i % SHAPE_COUNT];
        abut_pose pose = any_pose(&random, 0, MAP_SIZE);
        abut_vec delta = any_vec(&random, -90, 90);
        ask_map(&seen, map, shape, pose, delta);
        if (i % SHAPE_COUNT >= FIRST_WITH_AREA) {
            abut_move_hit hits[MAX_HITS];
            abut_move_desc desc = {
                .response = (abut_response)(i % 3), .hits = hits, .hit_capacity = MAX_HITS};
            note_move(&seen, abut_map_move(map, shape, pose, delta, &desc), hits);
        }
        if (i % 16 == 0) {
            edit_map(map, &random);
        }
    }
    SUCCEED(abut_map_outline(map, NULL, NULL, note_face, &seen));
    abut_map_destroy(map);
    return seen;
}
