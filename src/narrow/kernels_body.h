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
    double length;
    abut_vec direction;
} feature;

// Which shape owns the face is as good as random, so it is picked by index and not by a branch.
LANES_INLINE feature feature_of(choice chosen, AB_PAIR) {
    static const double signs[] = {-1, 1};
    const abut_shape *shapes[] = {a, b};
    const abut_pose *poses[] = {pose_a, pose_b};
    uint32_t side = chosen.face / LANE_COUNT, from = chosen.face % LANE_COUNT;
    feature f = {shapes[side], shapes[side ^ 1], poses[side], poses[side ^ 1], .sign = signs[side]};
    uint32_t to = (from + 1) & (0U - (from + 1 < f.owner->count));
    abut_vec start = f.owner->vertices[from], end = f.owner->vertices[to];
    if (f.owner_pose->mirror) {
        start = end;
        end = f.owner->vertices[from];
    }
    ab_frame owner = frame_of(f.owner_pose), other = frame_of(f.other_pose);
    f.vertex = frame_apply(&other, f.other->vertices[chosen.vertex]);
    f.offset = vec_sub(f.vertex, frame_apply(&owner, start));
    f.to_vertex = vec_add(f.offset, vec_sub(f.other_pose->at, f.owner_pose->at));
    f.edge = frame_apply(&owner, vec_sub(end, start));
    f.length = vec_length(f.edge);
    f.direction = vec(f.edge.x / f.length, f.edge.y / f.length);
    return f;
}

// The signed distance between the cores, and the unit normal out of the owner.
LANES_INLINE double feature_gap(const feature *f, finding found, abut_vec *normal) {
    *normal = vec_outward(f->direction);
    if (found == FOUND_INSIDE) {
        return vec_dot(f->to_vertex, *normal);
    }
    double along = greater(vec_dot(f->to_vertex, f->direction), 0);
    abut_vec gap =
        vec_sub(f->to_vertex, along < f->length ? vec_scale(f->direction, along) : f->edge);
    double distance = vec_length(gap);
    *normal = vec(gap.x / distance, gap.y / distance);
    return distance;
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
    choice chosen = radius == 0 && a->count > 1 && b->count > 1
                        ? (choice){.found = find_overlap(&pair)}
                        : closest_face(&pair, radius * (1 + AB_LANE_ERROR));
    if (chosen.found == FOUND_APART || chosen.found == FOUND_INSIDE) {
        return (abut_verdict){.hit = chosen.found == FOUND_INSIDE};
    }
    if (chosen.found == FOUND_NEAR) {
        feature f = feature_of(chosen, a, pose_a, b, pose_b);
        abut_vec normal;
        double depth = radius - feature_gap(&f, FOUND_NEAR, &normal);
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
    return pose_keeps_axes(f->owner_pose) && vec_equal(normal, vec_outward(f->direction)) &&
           vec_dot(vec_add(f->offset, between), normal) >= radius;
}

// Returns false if the call is too close.
LANES_INLINE bool try_contact(AB_PAIR, abut_contact *out) {
    view pair;
    double radius = a->radius + b->radius;
    if (!look(&pair, a, pose_a, b, pose_b)) {
        return false;
    }
    choice chosen = closest_face(&pair, radius * (1 + AB_LANE_ERROR));
    if (chosen.found == FOUND_APART) {
        clear_contact(out);
        return true;
    }
    if (chosen.found == FOUND_UNSURE) {
        return false;
    }
    feature f = feature_of(chosen, a, pose_a, b, pose_b);
    abut_vec outward;
    double distance = feature_gap(&f, chosen.found, &outward), depth = radius - distance;
    double rounding = inline_rounding(a, pose_a, b, pose_b);
    if (depth <= rounding) {
        clear_contact(out);
        return depth < -rounding;
    }
    abut_vec normal = towards_a(&f, outward);
    if (outward.x * outward.y == 0) {
        if (!frees_exactly(&f, outward, vec_along(pose_a->at, normal, depth), radius)) {
            return false;
        }
        rounding = 0;
    }
    abut_vec point =
        vec_along(f.vertex, outward, (f.owner->radius - f.other->radius - distance) / 2);
    set_contact(out, true, normal, depth, depth + rounding, vec_add(f.other_pose->at, point));
    return true;
}

static LANES_FUNCTION abut_contact collide(AB_PAIR) {
    abut_contact contact;
    if (try_contact(a, pose_a, b, pose_b, &contact)) {
        return contact;
    }
    return ab_collide_in_doubles(a, pose_a, b, pose_b);
}

static LANES_FUNCTION void collide_into(AB_PAIR, abut_contact *out) {
    if (!try_contact(a, pose_a, b, pose_b, out)) {
        *out = ab_collide_in_doubles(a, pose_a, b, pose_b);
    }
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
        abut_vec outward = vec_outward(f.direction), move = vec_scale(delta, f.sign);
        bool on_axis = vec_on_axis(f.edge);
        abut_vec across = on_axis ? outward : vec_outward(f.edge);
        double t = (radius * (on_axis ? 1 : f.length) - vec_dot(across, f.to_vertex)) /
                   vec_dot(across, move);
        double along = vec_dot(vec_along(f.to_vertex, move, t), f.direction);
        double closing = -vec_dot(outward, move);
        double doubt = pair.error * AB_LANE_ERROR * length;
        if (t > 0 && t < 1 && lesser(along, f.length - along) * closing > doubt) {
            abut_vec point = vec_along(f.vertex, outward, -f.other->radius);
            point = f.sign > 0 ? vec_along(point, delta, t) : point;
            return make_hit(true, t, towards_a(&f, outward), vec_add(f.other_pose->at, point));
        }
    }
    return ab_cast_in_doubles(&KERNELS, a, pose_a, b, pose_b, delta);
}

const ab_kernels KERNELS = {overlap, collide, collide_into, cast};
