// From a chosen face and vertex to a contact, in doubles. Part of kernels_body.h.
#ifndef ABUT_NARROW_KERNELS_FACE_CONTACT_H
#define ABUT_NARROW_KERNELS_FACE_CONTACT_H

#include "narrow/kernels/separating_axis.h"

AB_INLINE uint32_t next_vertex(const abut_shape *shape, uint32_t i) {
    return (i + 1) & (0U - (i + 1 < shape->count));
}

// A face of one shape, its owner, and a vertex of the other, in doubles.
typedef struct feature {
    const abut_shape *owner, *other;
    const abut_pose *owner_pose, *other_pose;
    double sign; // Takes the owner's outward normal to one from b towards a.
    duo vertex;  // Turned, without its shape's position.
    duo offset;  // From the face's start to the vertex, without their positions.
    duo to_vertex, edge;
} feature;

// As ab_frame.
typedef struct duo_frame {
    duo x, y;
} duo_frame;

LANES_INLINE duo_frame duo_frame_of(const abut_pose *pose) {
    static const double flips[] = {1, -1};
    duo turn = duo_load(&pose->turn);
    turn = duo_if_above(duo_dot(turn, turn), duo_of(0, -1), turn, duo_all(1));
    return (duo_frame){duo_scale(turn, flips[pose->mirror]),
                       duo_mul(duo_swap(turn), duo_of(-1, 1))};
}

LANES_INLINE duo duo_apply(const duo_frame *frame, duo v) {
    return duo_blend(frame->x, duo_xs(v, v), frame->y, duo_ys(v, v));
}

LANES_INLINE feature feature_of(choice chosen, AB_PAIR) {
    sides two = sides_of(chosen.face / LANE_COUNT, a, pose_a, b, pose_b);
    feature f = {two.owner, two.other, two.owner_pose, two.other_pose, .sign = two.sign};
    uint32_t from = chosen.face % LANE_COUNT, to = next_vertex(f.owner, from);
    duo start = duo_load(&f.owner->vertices[from]), end = duo_load(&f.owner->vertices[to]);
    if (f.owner_pose->mirror) {
        start = end;
        end = duo_load(&f.owner->vertices[from]);
    }
    duo_frame owner = duo_frame_of(f.owner_pose), other = duo_frame_of(f.other_pose);
    // A point is read from its bounds, which spares a cache line.
    f.vertex = duo_apply(&other, duo_load(f.other->count > 1 ? &f.other->vertices[chosen.vertex]
                                                             : &f.other->core.min));
    f.offset = duo_sub(f.vertex, duo_apply(&owner, start));
    f.to_vertex = duo_add(f.offset, offset_between(f.owner_pose, f.other_pose));
    f.edge = duo_apply(&owner, duo_sub(end, start));
    return f;
}

// As vec_outward(), vec_length() and vec_along().
LANES_INLINE duo duo_outward(duo edge) {
    return duo_add(duo_mul(duo_swap(edge), duo_of(1, -1)), duo_all(0));
}
LANES_INLINE double duo_length(duo a) { return sqrt(duo_x(duo_dot(a, a))); }
LANES_INLINE duo duo_along(duo from, duo step, double times) {
    return duo_add(from, duo_scale(step, times));
}

LANES_INLINE bool is_oblique(duo a) { return fabs(duo_x(a) * duo_y(a)) > 0; }

// A point that is measured from the other shape's position, in the world.
LANES_INLINE duo in_world(const feature *f, duo point) {
    return duo_add(duo_load(&f->other_pose->at), point);
}

// From the nearest point of the face to the vertex. Exact where the face lies on an axis.
LANES_INLINE duo feature_gap(const feature *f) {
    if (!is_oblique(f->edge)) {
        duo low = duo_min(duo_all(0), f->edge), high = duo_max(duo_all(0), f->edge);
        return duo_sub(f->to_vertex, duo_min(duo_max(f->to_vertex, low), high));
    }
    duo twice = duo_scale(duo_dot(f->edge, f->edge), 2), along = duo_dot(f->to_vertex, f->edge);
    // Half of x + |x| is x or zero.
    duo share = duo_div(duo_min(duo_add(along, duo_abs(along)), twice), twice);
    return duo_sub(f->to_vertex, duo_mul(f->edge, share));
}

// The signed distance between the cores, and the unit normal out of the owner.
LANES_INLINE double feature_distance(const feature *f, finding found, duo *normal) {
    duo way = found == FOUND_INSIDE ? duo_outward(f->edge) : feature_gap(f);
    double length = duo_length(way);
    *normal = duo_div(way, duo_all(length));
    return found == FOUND_INSIDE ? duo_x(duo_dot(f->to_vertex, *normal)) : length;
}

LANES_INLINE duo towards_a(const feature *f, duo normal) {
    return duo_add(duo_scale(normal, f->sign), duo_all(0));
}

// Whether the exact push along an axis frees a. Only an unturned face is sure to be flat.
LANES_INLINE bool frees_exactly(const feature *f, duo normal, duo pushed, double radius) {
    duo between = f->sign > 0 ? duo_sub(pushed, duo_load(&f->owner_pose->at))
                              : duo_sub(duo_load(&f->other_pose->at), pushed);
    return pose_keeps_axes(f->owner_pose) && duo_x(duo_dot(normal, f->edge)) == 0 &&
           duo_x(duo_dot(duo_add(f->offset, between), normal)) >= radius;
}

typedef struct touch {
    duo normal, point;
    double depth, push;
} touch;

// Fills `out`, and returns FOUND_INSIDE, if the shapes are sure to overlap.
LANES_INLINE finding measure_touch(choice chosen, AB_PAIR, touch *out) {
    feature f = feature_of(chosen, a, pose_a, b, pose_b);
    duo outward;
    double radius = a->radius + b->radius, apart = feature_distance(&f, chosen.found, &outward);
    double depth = radius - apart, rounding = inline_rounding(a, pose_a, b, pose_b);
    if (!(depth > sure_depth(a, b, rounding))) {
        return depth >= -rounding ? FOUND_UNSURE : FOUND_APART;
    }
    duo normal = towards_a(&f, outward);
    if (!is_oblique(outward)) {
        if (!frees_exactly(&f, outward, duo_along(duo_load(&pose_a->at), normal, depth), radius)) {
            return FOUND_UNSURE;
        }
        rounding = 0;
    }
    duo point = duo_along(f.vertex, outward, (f.owner->radius - f.other->radius - apart) / 2);
    *out = (touch){normal, in_world(&f, point), depth, depth + rounding};
    return FOUND_INSIDE;
}

#endif
