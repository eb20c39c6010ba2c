// The operations overlap, collide and cast when there is no `b`: shape `a` against the map.
#include "cli/query/cast_motion.h"
#include "cli/query/layer_names.h"
#include "cli/query/write_results.h"

// The query covers all layers, unless the request names one.
static bool read_query(const request *asked, abut_map_query *query) {
    *query = (abut_map_query){0};
    return !field_member(&asked->fields, "layer").value || request_layer(asked, &query->layer);
}

static bool answer_overlap(const request *asked, answer_writer *out) {
    const placed_shape *a = &asked->a;
    abut_map_query query;
    if (!read_query(asked, &query)) {
        return false;
    }
    abut_verdict verdict = abut_map_overlap(asked->map, &a->shape, a->pose, &query);
    // An overlap test does not say which tile it met, but a cast that starts inside a tile does.
    abut_map_hit start = {.status = verdict.status};
    if (verdict.hit) {
        start = abut_map_cast(asked->map, &a->shape, a->pose, (abut_vec){0, 0}, &query);
    }
    if (!write_verdict(asked, out, (abut_verdict){start.status, verdict.hit})) {
        return false;
    }
    write_tile_met(asked, out, start.tile);
    return true;
}

static bool answer_collide(const request *asked, answer_writer *out) {
    abut_map_query query;
    if (!read_query(asked, &query)) {
        return false;
    }
    abut_map_contact found = abut_map_collide(asked->map, &asked->a.shape, asked->a.pose, &query);
    if (!write_contact(asked, out, &found.contact)) {
        return false;
    }
    write_tile_met(asked, out, found.tile);
    return true;
}

// Casts shape `a`, as a ray if it is a single point.
static abut_map_hit cast_or_ray(const request *asked, abut_vec delta, const abut_map_query *query) {
    const placed_shape *a = &asked->a;
    abut_piece first = abut_shape_piece(&a->shape, 0);
    if (abut_shape_piece_count(&a->shape) == 1 && first.count == 1 && first.radius == 0) {
        abut_vec from = abut_shape_support(&a->shape, a->pose, (abut_vec){1, 0});
        return abut_map_ray(asked->map, from, delta, query);
    }
    return abut_map_cast(asked->map, &a->shape, a->pose, delta, query);
}

static bool answer_cast(const request *asked, answer_writer *out) {
    abut_map_query query;
    cast_motion motion;
    if (!read_motion_of_a(asked, &motion) || !read_query(asked, &query)) {
        return false;
    }
    abut_map_hit found = motion.turns ? abut_map_cast_turning(asked->map, &asked->a.shape,
                                                              asked->a.pose, motion.end, &query)
                                      : cast_or_ray(asked, motion.delta, &query);
    abut_hit hit = {.status = found.status,
                    .hit = found.hit,
                    .inside = found.inside,
                    .t = found.t,
                    .normal = found.normal,
                    .point = found.point,
                    .part_a = found.part};
    if (!write_hit(asked, out, &hit)) {
        return false;
    }
    write_tile_met(asked, out, found.tile);
    return true;
}

const operation map_overlap_operation = {"overlap", KEYS("op", "a", "layer"), answer_overlap};
const operation map_collide_operation = {"collide", KEYS("op", "a", "layer"), answer_collide};
const operation map_cast_operation = {"cast", KEYS("op", "a", "delta", "turn", "layer"),
                                      answer_cast};
