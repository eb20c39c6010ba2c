// The one source of the kernels. Each kernels_<width>.c includes it, with KERNELS naming its table.
#include "narrow/kernels_axes.h"

// A face of one shape, its owner, and a vertex of the other, in doubles.
typedef struct feature {
    const abut_shape *owner, *other;
    const abut_pose *owner_pose, *other_pose;
    double sign;     // Takes the owner's outward normal to one from b towards a.
    abut_vec vertex; // Turned, without its shape's position.
    abut_vec offset; // From the face's start to the vertex, without their positions.
    abut_vec to_vertex, edge;
} feature;

LANES_INLINE feature feature_of(choice chosen, AB_PAIR) {
    const abut_shape *shapes[] = {a, b};
    const abut_pose *poses[] = {pose_a, pose_b};
    uint32_t side = chosen.face / LANE_COUNT, from = chosen.face % LANE_COUNT;
    feature f = {shapes[side], shapes[side ^ 1], poses[side], poses[side ^ 1],
                 .sign = side_signs[side]};
    uint32_t to = (from + 1) & (0U - (from + 1 < f.owner->count));
    abut_vec start = f.owner->vertices[from], end = f.owner->vertices[to];
    if (f.owner_pose->mirror) {
        start = end;
        end = f.owner->vertices[from];
    }
    ab_frame owner = frame_of(f.owner_pose), other = frame_of(f.other_pose);
    // A point is read from its bounds, which spares a cache line.
    f.vertex = frame_apply(
        &other, *(f.other->count > 1 ? &f.other->vertices[chosen.vertex] : &f.other->core.min));
    f.offset = vec_sub(f.vertex, frame_apply(&owner, start));
    f.to_vertex = vec_add(f.offset, vec_sub(f.other_pose->at, f.owner_pose->at));
    f.edge = frame_apply(&owner, vec_sub(end, start));
    return f;
}

// From the nearest point of the face to the vertex. Exact where the face lies on an axis.
LANES_INLINE abut_vec feature_gap(const feature *f) {
    if (f->edge.x * f->edge.y == 0) {
        abut_bounds face = bounds_join(bounds_at(vec(0, 0)), bounds_at(f->edge));
        return vec_sub(f->to_vertex, vec(clamp(f->to_vertex.x, face.min.x, face.max.x),
                                         clamp(f->to_vertex.y, face.min.y, face.max.y)));
    }
    double square = vec_dot(f->edge, f->edge), along = vec_dot(f->to_vertex, f->edge);
    // Half of x + |x| is x or zero, with no branch for a compiler to bring back.
    double share = lesser(along + fabs(along), 2 * square) / (2 * square);
    return vec_along(f->to_vertex, f->edge, -share);
}

// The signed distance between the cores, and the unit normal out of the owner.
LANES_INLINE double feature_distance(const feature *f, finding found, abut_vec *normal) {
    abut_vec way = found == FOUND_INSIDE ? vec_outward(f->edge) : feature_gap(f);
    double length = vec_length(way);
    *normal = vec(way.x / length, way.y / length);
    return found == FOUND_INSIDE ? vec_dot(f->to_vertex, *normal) : length;
}

LANES_INLINE abut_vec towards_a(const feature *f, abut_vec normal) {
    return vec_add(vec_scale(normal, f->sign), vec(0, 0));
}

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

// Whether the exact push along an axis frees a. Only an unturned face is sure to be flat.
LANES_INLINE bool frees_exactly(const feature *f, abut_vec normal, abut_vec pushed, double radius) {
    abut_vec between =
        f->sign > 0 ? vec_sub(pushed, f->owner_pose->at) : vec_sub(f->other_pose->at, pushed);
    return pose_keeps_axes(f->owner_pose) && vec_dot(normal, f->edge) == 0 &&
           vec_dot(vec_add(f->offset, between), normal) >= radius;
}

// Writes the contact of a choice whatever its depth. It holds if that is found to be FOUND_INSIDE.
LANES_INLINE finding finish_contact(choice chosen, AB_PAIR, abut_contact *out) {
    static const uint8_t findings[] = {FOUND_APART, FOUND_UNSURE, FOUND_INSIDE};
    feature f = feature_of(chosen, a, pose_a, b, pose_b);
    abut_vec outward;
    double radius = a->radius + b->radius, apart = feature_distance(&f, chosen.found, &outward);
    double depth = radius - apart, rounding = inline_rounding(a, pose_a, b, pose_b);
    finding found = (finding)findings[(depth >= -rounding) + (depth > rounding)];
    abut_vec normal = towards_a(&f, outward);
    if (outward.x * outward.y == 0 && found == FOUND_INSIDE) {
        if (!frees_exactly(&f, outward, vec_along(pose_a->at, normal, depth), radius)) {
            return FOUND_UNSURE;
        }
        rounding = 0;
    }
    abut_vec point = vec_along(f.vertex, outward, (f.owner->radius - f.other->radius - apart) / 2);
    set_contact(out, true, normal, depth, depth + rounding, vec_add(f.other_pose->at, point));
    return found;
}

static LANES_FUNCTION abut_contact collide(AB_PAIR) {
    view pair;
    abut_contact contact;
    choice chosen = {.found = FOUND_UNSURE};
    if (look(&pair, a, pose_a, b, pose_b)) {
        chosen = closest_face(&pair, a->radius + b->radius);
    }
    if (chosen.found == FOUND_NEAR || chosen.found == FOUND_INSIDE) {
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

LANES_INLINE uint32_t finish_picks(const ab_pair *pairs, const ab_picks *picks, finding found,
                                   const choice *chosen, abut_contact *out, ab_picks *unsure) {
    uint32_t hits = 0;
    for (uint32_t k = 0; k < picks->count; k++) {
        uint32_t i = picks->indices[k];
        finding end = finish_contact((choice){found, chosen[i].face, chosen[i].vertex}, pairs[i].a,
                                     pairs[i].pose_a, pairs[i].b, pairs[i].pose_b, &out[i]);
        hits |= (uint32_t)(end == FOUND_INSIDE) << i;
        if (end == FOUND_UNSURE) {
            pick_if(unsure, true, i);
        }
    }
    return hits;
}

// Each pass does one thing to many pairs, so that no branch hangs on a pair's outcome, and the
// processor can work on the next pair while it waits for a square root.
static LANES_FUNCTION uint32_t collide_batch(const ab_pair *pairs, const ab_picks *picks,
                                             bool with_point, abut_contact *out, ab_picks *unsure) {
    choice chosen[AB_BATCH];
    ab_picks near, inside;
    near.count = inside.count = 0;
    for (uint32_t k = 0; k < picks->count; k++) {
        uint32_t i = picks->indices[k];
        view pair;
        double radius = pairs[i].a->radius + pairs[i].b->radius;
        choice next = {.found = FOUND_UNSURE};
        if (look(&pair, pairs[i].a, pairs[i].pose_a, pairs[i].b, pairs[i].pose_b)) {
            next = with_point ? closest_to_point(&pair, radius)
                              : closest_of_faces(&pair, radius, false);
        }
        chosen[i] = next;
        pick_if(&near, next.found == FOUND_NEAR, i);
        pick_if(&inside, next.found == FOUND_INSIDE, i);
        if (next.found == FOUND_UNSURE) {
            pick_if(unsure, true, i);
        }
    }
    uint32_t hits = finish_picks(pairs, &near, FOUND_NEAR, chosen, out, unsure);
    return hits | finish_picks(pairs, &inside, FOUND_INSIDE, chosen, out, unsure);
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
