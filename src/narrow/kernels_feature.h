// From a chosen face and vertex to a contact, in doubles. Part of kernels_body.h.
#ifndef ABUT_NARROW_KERNELS_FEATURE_H
#define ABUT_NARROW_KERNELS_FEATURE_H

#include "narrow/kernels_axes.h"

AB_INLINE uint32_t next_vertex(const abut_shape *shape, uint32_t i) {
    return (i + 1) & (0U - (i + 1 < shape->count));
}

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
    sides two = sides_of(chosen.face / LANE_COUNT, a, pose_a, b, pose_b);
    feature f = {two.owner, two.other, two.owner_pose, two.other_pose, .sign = two.sign};
    uint32_t from = chosen.face % LANE_COUNT, to = next_vertex(f.owner, from);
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

#endif
