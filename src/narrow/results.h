// Fills the public results of the queries on two shapes.
//
// Each function gives every field its value exactly once, for speed. Compilers clear a struct of
// this size with a slow string instruction, and copying a struct that was just written field by
// field causes a store-forwarding stall.
#ifndef ABUT_NARROW_RESULTS_H
#define ABUT_NARROW_RESULTS_H

#include "base/simd/duo.h"

#include <abut/narrow.h>

// Writes a contact with one point, or with none unless `hit`. `push` is the length of the push.
AB_INLINE void set_contact(abut_contact *out, bool hit, abut_vec normal, double depth, double push,
                           abut_vec point) {
    out->status = ABUT_OK;
    out->hit = hit;
    out->buried = false;
    out->point_count = hit;
    out->normal = normal;
    out->depth = depth;
    out->push = vec_scale(normal, push);
    out->points[0] = point;
    out->points[1] = vec(0, 0);
    out->part_a = out->part_b = 0;
    out->reserved = 0;
}

AB_INLINE void clear_contact(abut_contact *out) {
    set_contact(out, false, vec(0, 0), 0, 0, vec(0, 0));
}

// Return this function's result directly, so that the fields are stored straight into the caller's
// struct.
AB_INLINE abut_contact make_contact(uint8_t point_count, duo normal, double depth, duo push,
                                    duo first, duo second) {
    return (abut_contact){.status = ABUT_OK,
                          .hit = point_count > 0,
                          .buried = false,
                          .point_count = point_count,
                          .normal = duo_vec(normal),
                          .depth = depth,
                          .push = duo_vec(push),
                          .points = {duo_vec(first), duo_vec(second)},
                          .part_a = 0,
                          .part_b = 0,
                          .reserved = 0};
}

AB_INLINE abut_contact no_contact(void) {
    duo zero = duo_all(0);
    return make_contact(0, zero, 0, zero, zero, zero);
}

AB_INLINE abut_hit make_hit(bool hit, double t, abut_vec normal, abut_vec point) {
    abut_hit made;
    made.status = ABUT_OK;
    made.hit = hit;
    made.inside = false;
    made.t = t;
    made.normal = normal;
    made.point = point;
    made.part_a = made.part_b = 0;
    made.reserved = 0;
    return made;
}

AB_INLINE abut_hit make_miss(void) { return make_hit(false, 1, vec(0, 0), vec(0, 0)); }

#endif
