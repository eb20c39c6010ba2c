// The one source of the kernels. Each kernels_<width>.c includes it, with KERNELS naming its table.
#include "narrow/kernels_batch.h"

LANES_INLINE bool out_of_reach(const view *pair, double radius) {
    double reach = pair->a->extent + pair->b->extent + radius + pair->error;
    return vec_dot(pair->between, pair->between) > reach * reach;
}

static LANES_FUNCTION abut_verdict overlap(AB_PAIR) {
    view pair;
    double radius = a->radius + b->radius;
    if (!look(&pair, a, pose_a, b, pose_b)) {
        return ab_overlap_in_doubles(a, pose_a, b, pose_b);
    }
    if (out_of_reach(&pair, radius)) {
        return (abut_verdict){.hit = false};
    }
    choice chosen = radius == 0 && !either_is_point(a, b) ? (choice){.found = find_overlap(&pair)}
                                                          : closest_face(&pair, radius);
    if (chosen.found == FOUND_APART || chosen.found == FOUND_INSIDE) {
        return (abut_verdict){.hit = chosen.found == FOUND_INSIDE};
    }
    if (chosen.found == FOUND_NEAR) {
        feature f = feature_of(chosen, a, pose_a, b, pose_b);
        double depth = radius - vec_length(feature_gap(&f));
        if (fabs(depth) > inline_rounding(a, pose_a, b, pose_b)) {
            return (abut_verdict){.hit = depth > 0};
        }
    }
    return ab_overlap_in_doubles(a, pose_a, b, pose_b);
}

static LANES_FUNCTION abut_contact collide(AB_PAIR) {
    view pair;
    abut_contact contact;
    choice chosen = {.found = FOUND_UNSURE};
    if (look(&pair, a, pose_a, b, pose_b)) {
        chosen = closest_face(&pair, a->radius + b->radius);
    }
    if (names_feature(chosen.found)) {
        chosen.found = finish_contact(chosen, a, pose_a, b, pose_b, &contact);
    }
    if (chosen.found == FOUND_UNSURE) {
        return ab_collide_in_doubles(a, pose_a, b, pose_b);
    }
    if (chosen.found == FOUND_APART) {
        clear_contact(&contact);
    }
    return contact;
}

LANES_INLINE abut_gap gap_between(double length, abut_vec on_owner, abut_vec on_other,
                                  double sign) {
    const abut_vec points[] = {on_owner, on_other};
    return (abut_gap){.distance = length, .point_a = points[sign > 0], .point_b = points[sign < 0]};
}

// The deepest vertex is nearly always a point that two overlapping cores share. Returns whether it
// is sure to be.
LANES_INLINE bool shared_point(const feature *f, double error, abut_vec *point) {
    ab_frame frame = frame_of(f->owner_pose);
    *point = vec_add(f->other_pose->at, f->vertex);
    abut_vec from_owner = vec_add(f->vertex, vec_sub(f->other_pose->at, f->owner_pose->at));
    from_owner = vec_sub(from_owner, frame_apply(&frame, lanes_origin(f->owner)));
    lanes inside = lanes_all((float)-error);
    return !lanes_above(heights(f->owner, seen_from(&frame, from_owner)), inside);
}

static LANES_FUNCTION abut_gap distance(AB_PAIR) {
    view pair;
    choice chosen = {.found = FOUND_UNSURE};
    if (look(&pair, a, pose_a, b, pose_b)) {
        chosen = closest_face(&pair, FLT_MAX);
    }
    if (chosen.found == FOUND_UNSURE) {
        return ab_distance_in_doubles(a, pose_a, b, pose_b);
    }
    feature f = feature_of(chosen, a, pose_a, b, pose_b);
    abut_vec point;
    if (chosen.found == FOUND_INSIDE) {
        return shared_point(&f, pair.error, &point) ? gap_between(0, point, point, 1)
                                                    : ab_distance_in_doubles(a, pose_a, b, pose_b);
    }
    abut_vec gap = feature_gap(&f), vertex = vec_add(f.other_pose->at, f.vertex);
    double apart = vec_length(gap), length = apart - (a->radius + b->radius);
    if (a->radius + b->radius == 0) {
        return gap_between(apart, vec_sub(vertex, gap), vertex, f.sign);
    }
    if (fabs(length) <= inline_rounding(a, pose_a, b, pose_b)) {
        return ab_distance_in_doubles(a, pose_a, b, pose_b);
    }
    abut_vec normal = vec(gap.x / apart, gap.y / apart);
    point = vec_along(vertex, normal, -lesser(f.other->radius, apart));
    return length < 0 ? gap_between(0, point, point, 1)
                      : gap_between(length, vec_along(point, normal, -length), point, f.sign);
}

static LANES_FUNCTION abut_hit cast(AB_PAIR, abut_vec delta) {
    view pair;
    double length = vec_length(delta), radius = a->radius + b->radius;
    choice chosen = {.found = FOUND_UNSURE};
    if (look(&pair, a, pose_a, b, pose_b) && length > AB_LANE_SMALLEST) {
        chosen = entry_face(&pair, vec_scale(delta, 1 / length), length, radius);
    }
    if (chosen.found == FOUND_APART) {
        return make_miss();
    }
    if (chosen.found == FOUND_NEAR) {
        // The lanes only suggest the face. It is the true one if the vertex lands well within it.
        feature f = feature_of(chosen, a, pose_a, b, pose_b);
        double face = vec_length(f.edge);
        abut_vec direction = vec(f.edge.x / face, f.edge.y / face);
        abut_vec outward = vec_outward(direction), move = vec_scale(delta, f.sign);
        bool on_axis = vec_on_axis(f.edge);
        abut_vec across = on_axis ? outward : vec_outward(f.edge);
        double t =
            (radius * (on_axis ? 1 : face) - vec_dot(across, f.to_vertex)) / vec_dot(across, move);
        double along = vec_dot(vec_along(f.to_vertex, move, t), direction);
        double closing = -vec_dot(outward, move);
        double doubt = pair.error * AB_LANE_ERROR * length;
        if (t > 0 && t < 1 && lesser(along, face - along) * closing > doubt) {
            abut_vec point = vec_along(f.vertex, outward, -f.other->radius);
            point = f.sign > 0 ? vec_along(point, delta, t) : point;
            return make_hit(true, t, towards_a(&f, outward), vec_add(f.other_pose->at, point));
        }
    }
    return ab_cast_in_doubles(&KERNELS, a, pose_a, b, pose_b, delta);
}

const ab_kernels KERNELS = {overlap, collide, collide_batch, distance, cast};
