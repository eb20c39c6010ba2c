// The one source of the kernels. Each kernels_<width>.c includes it, with KERNELS naming its table.
#include "narrow/kernels/batch_polygons.h"
#include "narrow/kernels/box_contact.h"

// Only well out of reach: between near shapes, a wrong guess at this branch costs more than it
// saves.
LANES_INLINE bool far_apart(const view *pair, double radius) {
    double reach = pair->a->extent + pair->b->extent + radius + pair->error;
    return duo_at_most(duo_abs(pair->between), duo_all(2 * reach)) != DUO_BOTH;
}

static AB_NOINLINE LANES_FUNCTION abut_verdict overlap_rounded(AB_PAIR) {
    view pair;
    double radius = a->radius + b->radius;
    if (!look(&pair, a, pose_a, b, pose_b)) {
        return ab_overlap_in_doubles(a, pose_a, b, pose_b);
    }
    if (far_apart(&pair, radius)) {
        return (abut_verdict){.hit = false};
    }
    choice chosen = closest_face(&pair, radius);
    if (chosen.found == FOUND_APART || chosen.found == FOUND_INSIDE) {
        return (abut_verdict){.hit = chosen.found == FOUND_INSIDE};
    }
    if (chosen.found == FOUND_NEAR) {
        feature f = feature_of(chosen, a, pose_a, b, pose_b);
        double depth = radius - duo_length(feature_gap(&f));
        if (fabs(depth) > sure_depth(a, b, inline_rounding(a, pose_a, b, pose_b))) {
            return (abut_verdict){.hit = depth > 0};
        }
    }
    return ab_overlap_in_doubles(a, pose_a, b, pose_b);
}

// Between sharp shapes, no branch depends on the answer.
static LANES_FUNCTION abut_verdict overlap(AB_PAIR) {
    view pair;
    if (a->radius + b->radius > 0 || either_is_point(a, b)) {
        return overlap_rounded(a, pose_a, b, pose_b);
    }
    if (look(&pair, a, pose_a, b, pose_b)) {
        if (far_apart(&pair, 0)) {
            return (abut_verdict){.hit = false};
        }
        lanes separations = separations_of(&pair);
        bool hit = !lanes_above(separations, lanes_all((float)pair.error));
        if (hit == !lanes_above(separations, lanes_all((float)-pair.error))) {
            return (abut_verdict){.hit = hit};
        }
    }
    return ab_overlap_in_doubles(a, pose_a, b, pose_b);
}

static LANES_FUNCTION abut_contact collide(AB_PAIR) {
    view pair;
    touch met = {.depth = 0};
    choice chosen = {.found = FOUND_UNSURE};
    if (look(&pair, a, pose_a, b, pose_b)) {
        chosen = closest_face(&pair, a->radius + b->radius);
    }
    if (names_feature(chosen.found)) {
        chosen.found = measure_touch(chosen, a, pose_a, b, pose_b, &met);
    }
    if (chosen.found == FOUND_UNSURE) {
        return ab_collide_in_doubles(a, pose_a, b, pose_b);
    }
    if (chosen.found == FOUND_APART) {
        return no_contact();
    }
    return make_contact(1, met.normal, met.depth, duo_scale(met.normal, met.push), met.point,
                        duo_all(0));
}

LANES_INLINE abut_gap gap_between(double length, duo on_owner, duo on_other, double sign) {
    duo side = duo_all(sign), zero = duo_all(0);
    return (abut_gap){.status = ABUT_OK,
                      .distance = length,
                      .point_a = duo_vec(duo_if_above(side, zero, on_other, on_owner)),
                      .point_b = duo_vec(duo_if_above(side, zero, on_owner, on_other)),
                      .part_a = 0,
                      .part_b = 0,
                      .reserved = {0, 0}};
}

// The deepest vertex is nearly always a point that two overlapping cores share. Returns whether it
// is sure to be.
LANES_INLINE bool shares_vertex(const feature *f, double error) {
    duo_frame frame = duo_frame_of(f->owner_pose);
    duo from_owner = duo_add(f->vertex, offset_between(f->owner_pose, f->other_pose));
    if (AB_RARELY(f->owner->off_center)) {
        abut_vec origin = lanes_origin(f->owner);
        from_owner = duo_sub(from_owner, duo_apply(&frame, duo_load(&origin)));
    }
    duo x = duo_mul(frame.x, from_owner), y = duo_mul(frame.y, from_owner);
    two_floats seen = duo_floats(duo_add(duo_xs(x, y), duo_ys(x, y)));
    return !lanes_above(heights(f->owner, (lane_vec){lanes_all(seen.x), lanes_all(seen.y)}),
                        lanes_all((float)-error));
}

static LANES_FUNCTION abut_gap distance(AB_PAIR) {
    view pair;
    if (!look(&pair, a, pose_a, b, pose_b)) {
        return ab_distance_in_doubles(a, pose_a, b, pose_b);
    }
    choice chosen;
    bool inside; // Known well before the choice is, so that a wrong guess at it costs less.
    if (either_is_point(a, b)) {
        chosen = closest_to_point(&pair, FLT_MAX);
        inside = chosen.found == FOUND_INSIDE;
    } else {
        relative_turn turn = turn_between(&pair);
        faces of_a = faces_of_a(&pair, &turn), of_b = faces_of_b(&pair, &turn);
        inside = !any_beyond(&of_a, &of_b, 0);
        chosen = choose_face(&pair, &of_a, &of_b, FLT_MAX);
    }
    if (chosen.found == FOUND_UNSURE) {
        return ab_distance_in_doubles(a, pose_a, b, pose_b);
    }
    feature f = feature_of(chosen, a, pose_a, b, pose_b);
    duo vertex = in_world(&f, f.vertex);
    if (inside) {
        return shares_vertex(&f, pair.error) ? gap_between(0, vertex, vertex, 1)
                                             : ab_distance_in_doubles(a, pose_a, b, pose_b);
    }
    duo gap = feature_gap(&f);
    double apart = duo_length(gap), length = apart - (a->radius + b->radius);
    if (a->radius + b->radius == 0) {
        return gap_between(apart, duo_sub(vertex, gap), vertex, f.sign);
    }
    if (fabs(length) <= inline_rounding(a, pose_a, b, pose_b)) {
        return ab_distance_in_doubles(a, pose_a, b, pose_b);
    }
    duo normal = duo_div(gap, duo_all(apart));
    duo point = duo_along(vertex, normal, -lesser(f.other->radius, apart));
    return length < 0 ? gap_between(0, point, point, 1)
                      : gap_between(length, duo_along(point, normal, -length), point, f.sign);
}

static LANES_FUNCTION abut_hit cast(AB_PAIR, double delta_x, double delta_y) {
    view pair;
    duo way = duo_of(delta_x, delta_y);
    // Only margins depend on the length, and they may be too wide.
    double length = fabs(delta_x) + fabs(delta_y), radius = a->radius + b->radius;
    choice chosen = {.found = FOUND_UNSURE};
    if (look(&pair, a, pose_a, b, pose_b) && length > AB_LANE_SMALLEST) {
        chosen = entry_face(&pair, way, length, radius);
    }
    if (chosen.found == FOUND_APART) {
        return make_miss();
    }
    if (chosen.found == FOUND_NEAR) {
        // The lanes only suggest the face. It is the true one if the vertex lands well within it.
        feature f = feature_of(chosen, a, pose_a, b, pose_b);
        double face = duo_length(f.edge);
        duo direction = duo_div(f.edge, duo_all(face));
        duo outward = duo_outward(direction), move = duo_scale(way, f.sign);
        duo across = duo_outward(f.edge);
        double stop = radius * face;
        if (vec_on_axis(duo_vec(f.edge))) {
            across = outward;
            stop = radius;
        }
        double t = (stop - duo_x(duo_dot(across, f.to_vertex))) / duo_x(duo_dot(across, move));
        double along = duo_x(duo_dot(duo_along(f.to_vertex, move, t), direction));
        double closing = -duo_x(duo_dot(outward, move));
        double doubt = pair.error * AB_LANE_ERROR * length;
        if (t > 0 && t < 1 && lesser(along, face - along) * closing > doubt) {
            duo point = duo_along(f.vertex, outward, -f.other->radius);
            point = duo_if_above(duo_all(f.sign), duo_all(0), duo_along(point, way, t), point);
            return make_hit(true, t, duo_vec(towards_a(&f, outward)), duo_vec(in_world(&f, point)));
        }
    }
    return ab_cast_in_doubles(&KERNELS, a, pose_a, b, pose_b, delta_x, delta_y);
}

const ab_kernels KERNELS = {overlap, collide,       collide_route, distance,
                            cast,    overlap_boxes, collide_boxes};
