// Measures a contact in doubles, from the face and the vertex that the separating axis test chose
// (see face_choice.h).
//
// wide_face_contact() in batch_polygons.h repeats read_face_and_vertex(), measure_core_distance()
// and measure_face_contact() for several pairs at once. A change to the arithmetic here must be
// made there too.
#ifndef ABUT_NARROW_KERNELS_FACE_CONTACT_H
#define ABUT_NARROW_KERNELS_FACE_CONTACT_H

#include "narrow/kernels/face_choice.h"
#include "narrow/kernels/relative_pose.h"

#include <abut/narrow.h>

// The index after `i`, which wraps round to 0 without a branch.
AB_INLINE uint32_t next_inline_vertex(const abut_shape *shape, uint32_t i) {
    return (i + 1) & (0U - (i + 1 < shape->count));
}

// A face of the owner, and a vertex of the other shape. The vectors are along the world's axes.
typedef struct face_and_vertex {
    const abut_shape *owner, *other;
    const abut_pose *owner_pose, *other_pose;
    double sign;   // The owner's entry in owner_signs.
    duo vertex;    // Measured from the other shape's position.
    duo offset;    // `to_vertex`, less the offset between the two shapes' positions.
    duo to_vertex; // From the face's start to the vertex.
    duo edge;      // From the face's start to its end.
} face_and_vertex;

// An ab_basis held in duos: where a pose takes the two unit vectors.
typedef struct duo_basis {
    duo x, y;
} duo_basis;

AB_INLINE duo_basis duo_basis_of(const abut_pose *pose) {
    duo turn = duo_load(&pose->turn);
    // A turn of all zeros means no turn, so its cosine becomes 1. The sine is always kept.
    turn = duo_if_above(duo_dot(turn, turn), duo_of(0, -1), turn, duo_all(1));
    return (duo_basis){duo_scale(turn, pose_mirror_sign(pose)),
                       duo_mul(duo_swap(turn), duo_of(-1, 1))};
}

AB_INLINE duo duo_basis_apply(const duo_basis *basis, duo v) {
    return duo_blend(basis->x, duo_xs(v, v), basis->y, duo_ys(v, v));
}

AB_INLINE face_and_vertex read_face_and_vertex(face_choice chosen, AB_PAIR) {
    face_roles roles = face_roles_of(chosen.face / LANE_COUNT, a, pose_a, b, pose_b);
    face_and_vertex f = {roles.owner, roles.other, roles.owner_pose, roles.other_pose,
                         .sign = roles.sign};
    uint32_t from = chosen.face % LANE_COUNT, to = next_inline_vertex(f.owner, from);
    duo start = duo_load(&f.owner->vertices[from]), end = duo_load(&f.owner->vertices[to]);
    // Mirroring reverses the winding, so the ends of the face change places.
    if (f.owner_pose->mirror) {
        start = end;
        end = duo_load(&f.owner->vertices[from]);
    }
    duo_basis owner = duo_basis_of(f.owner_pose), other = duo_basis_of(f.other_pose);
    // A point's one vertex is read from its bounds, which are in a cache line that is already
    // fetched.
    f.vertex =
        duo_basis_apply(&other, duo_load(f.other->count > 1 ? &f.other->vertices[chosen.vertex]
                                                            : &f.other->core.min));
    f.offset = duo_sub(f.vertex, duo_basis_apply(&owner, start));
    f.to_vertex = duo_add(f.offset, offset_between(f.owner_pose, f.other_pose));
    f.edge = duo_basis_apply(&owner, duo_sub(end, start));
    return f;
}

// These three round as vec_outward(), vec_length() and vec_along() do.
AB_INLINE duo duo_outward(duo edge) {
    return duo_add(duo_mul(duo_swap(edge), duo_of(1, -1)), duo_all(0));
}
AB_INLINE double duo_length(duo a) { return sqrt(duo_x(duo_dot(a, a))); }
AB_INLINE duo duo_along(duo from, duo step, double times) {
    return duo_add(from, duo_scale(step, times));
}

// Whether a vector lies along neither axis.
AB_INLINE bool duo_is_oblique(duo a) { return fabs(duo_x(a) * duo_y(a)) > 0; }

// Takes a point that is measured from the other shape's position into the world.
AB_INLINE duo from_other_to_world(const face_and_vertex *f, duo point) {
    return duo_add(duo_load(&f->other_pose->at), point);
}

// The vector from the nearest point of the face to the vertex. It is exact if the face lies along
// an axis.
AB_INLINE duo face_to_vertex(const face_and_vertex *f) {
    if (!duo_is_oblique(f->edge)) {
        duo low = duo_min(duo_all(0), f->edge), high = duo_max(duo_all(0), f->edge);
        return duo_sub(f->to_vertex, duo_min(duo_max(f->to_vertex, low), high));
    }
    duo twice = duo_scale(duo_dot(f->edge, f->edge), 2), along = duo_dot(f->to_vertex, f->edge);
    // x + |x| is 2 max(x, 0), so this clamps the fraction to [0, 1] without a branch.
    duo fraction = duo_div(duo_min(duo_add(along, duo_abs(along)), twice), twice);
    return duo_sub(f->to_vertex, duo_mul(f->edge, fraction));
}

// Returns the signed distance between the cores. `normal` gets the unit normal out of the owner.
AB_INLINE double measure_core_distance(const face_and_vertex *f, sat_outcome outcome, duo *normal) {
    duo direction = outcome == SAT_INSIDE ? duo_outward(f->edge) : face_to_vertex(f);
    double length = duo_length(direction);
    *normal = duo_div(direction, duo_all(length));
    return outcome == SAT_INSIDE ? duo_x(duo_dot(f->to_vertex, *normal)) : length;
}

// Turns a normal out of the owner into one from `b` towards `a`. Adding zero removes any -0.
AB_INLINE duo normal_towards_a(const face_and_vertex *f, duo normal) {
    return duo_add(duo_scale(normal, f->sign), duo_all(0));
}

// Whether `a` is free at the position `pushed`, after a push along an axis with no margin. The
// answer is no if the owner is turned by other than quarter turns, since rounding may then tilt its
// face.
AB_INLINE bool exact_push_frees(const face_and_vertex *f, duo normal, duo pushed, double radius) {
    duo between = f->sign > 0 ? duo_sub(pushed, duo_load(&f->owner_pose->at))
                              : duo_sub(duo_load(&f->other_pose->at), pushed);
    return pose_keeps_axes(f->owner_pose) && duo_x(duo_dot(normal, f->edge)) == 0 &&
           duo_x(duo_dot(duo_add(f->offset, between), normal)) >= radius;
}

typedef struct face_contact {
    duo normal, point;
    double depth;
    double push; // The depth, and a margin against rounding.
} face_contact;

// Returns SAT_INSIDE, and fills `out`, if the shapes with their radii surely overlap. Otherwise
// returns SAT_APART, or SAT_UNSURE for a close call.
AB_INLINE sat_outcome measure_face_contact(face_choice chosen, AB_PAIR, face_contact *out) {
    face_and_vertex f = read_face_and_vertex(chosen, a, pose_a, b, pose_b);
    duo outward;
    double radius = a->radius + b->radius,
           apart = measure_core_distance(&f, chosen.outcome, &outward);
    double depth = radius - apart, rounding = inline_rounding(a, pose_a, b, pose_b);
    if (!(depth > sure_overlap_depth(a, b, rounding))) {
        return depth >= -rounding ? SAT_UNSURE : SAT_APART;
    }
    duo normal = normal_towards_a(&f, outward);
    if (!duo_is_oblique(outward)) {
        if (!exact_push_frees(&f, outward, duo_along(duo_load(&pose_a->at), normal, depth),
                              radius)) {
            return SAT_UNSURE;
        }
        rounding = 0;
    }
    duo point = duo_along(f.vertex, outward, (f.owner->radius - f.other->radius - apart) / 2);
    *out = (face_contact){normal, from_other_to_world(&f, point), depth, depth + rounding};
    return SAT_INSIDE;
}

// Builds the result of abut_distance(). `sign` is the owner's entry in owner_signs, and tells which
// of the two points is a's.
AB_INLINE abut_gap make_closest_points(double length, duo on_owner, duo on_other, double sign) {
    duo side = duo_all(sign), zero = duo_all(0);
    return (abut_gap){.status = ABUT_OK,
                      .distance = length,
                      .point_a = duo_vec(duo_if_above(side, zero, on_other, on_owner)),
                      .point_b = duo_vec(duo_if_above(side, zero, on_owner, on_other)),
                      .part_a = 0,
                      .part_b = 0,
                      .reserved = {0, 0}};
}

#endif
