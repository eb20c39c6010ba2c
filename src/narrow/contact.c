// The contact of two shapes.
#include "narrow/gap.h"
#include "narrow/pair.h"
#include "narrow/solids.h"

// `extra` lengthens the push, so that rounding it into a position cannot leave an overlap.
AB_INLINE void fill_contact(const ab_gap *gap, abut_vec at, double radius_a, double radius_b,
                            double extra, abut_contact *out) {
    double depth = greater(radius_a + radius_b - gap->distance, DBL_MIN);
    double midway = (radius_b - radius_a - gap->distance) / 2;
    set_contact(out, true, gap->normal, depth, depth + extra,
                vec_add(at, vec_along(gap->on_a[0], gap->normal, midway)));
    if (gap->flat) {
        out->point_count = 2;
        out->points[1] = vec_add(at, vec_along(gap->on_a[1], gap->normal, midway));
    }
}

// Tries the push before it is given out. One along an axis is tried exact first.
static abut_contact convex_contact(ab_convex *a, const ab_convex *b) {
    abut_contact contact;
    clear_contact(&contact);
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    abut_vec start = a->at;
    double rounding = pair_rounding(a, b), extra = vec_on_axis(gap.normal) ? 0 : rounding;
    while (gap.overlap) {
        fill_contact(&gap, start, a->radius, b->radius, extra, &contact);
        a->at = vec_add(start, contact.push);
        gap.overlap = ab_convex_overlap(a, b);
        extra = greater(2 * extra, rounding);
    }
    return contact;
}

abut_contact ab_collide_in_doubles(AB_PAIR) {
    if (shape_is_convex(a) && shape_is_convex(b)) {
        ab_convex convex_a = ab_shape_piece(a, pose_a, 0), convex_b = ab_shape_piece(b, pose_b, 0);
        return convex_contact(&convex_a, &convex_b);
    }
    ab_posed posed_a = ab_pose_shape(a, pose_a), posed_b = ab_pose_shape(b, pose_b);
    ab_source source;
    return ab_solids_push_out(&posed_a, &posed_b.solids, INFINITY, &source);
}

// Centres in line with an axis are left to the boxes, where the push is exact.
AB_INLINE bool are_oblique(abut_vec between) { return fabs(between.x * between.y) >= DBL_MIN; }

// Writes the contact of two circles about their origins whatever its depth, and returns whether
// they overlap.
AB_INLINE bool circles_contact(AB_PAIR, abut_contact *out) {
    abut_vec gap = vec_sub(pose_a->at, pose_b->at);
    double square = vec_dot(gap, gap), radius = a->radius + b->radius;
    double distance = sqrt(square), depth = fabs(radius - distance) + DBL_MIN;
    abut_vec normal = vec(gap.x / distance, gap.y / distance);
    set_contact(out, true, normal, depth, depth + inline_rounding(a, pose_a, b, pose_b),
                vec_along(pose_a->at, normal, (b->radius - a->radius - distance) / 2));
    return square < radius * radius;
}

AB_INLINE void boxes_contact(AB_PAIR, abut_contact *out) {
    abut_vec offset = vec_sub(pose_b->at, pose_a->at);
    double radius = a->radius + b->radius;
    if (!boxes_overlap(rim_bounds(a->core, b->core, offset), radius)) {
        clear_contact(out);
        return;
    }
    if (is_centered_circle(a) && is_centered_circle(b) && are_oblique(offset)) {
        circles_contact(a, pose_a, b, pose_b, out);
        return;
    }
    ab_gap gap;
    gap_of_boxes(a->core, b->core, offset, radius, &gap);
    offset = vec_sub(pose_b->at, vec_along(pose_a->at, gap.normal, radius - gap.distance));
    bool exact =
        vec_on_axis(gap.normal) && !boxes_overlap(rim_bounds(a->core, b->core, offset), radius);
    fill_contact(&gap, pose_a->at, a->radius, b->radius,
                 exact ? 0 : inline_rounding(a, pose_a, b, pose_b), out);
}

static AB_NOINLINE abut_contact collide_boxes(AB_PAIR) {
    abut_contact contact;
    boxes_contact(a, pose_a, b, pose_b, &contact);
    return contact;
}

AB_INLINE abut_contact collide(const ab_kernels *kernels, AB_PAIR) {
    if (both_plain_boxes(a, pose_a, b, pose_b)) {
        return collide_boxes(a, pose_a, b, pose_b);
    }
    return (suits_lanes(a, b) ? kernels->collide : ab_collide_in_doubles)(a, pose_a, b, pose_b);
}

void ab_collide(const ab_kernels *kernels, AB_PAIR, abut_contact *out) {
    *out = collide(kernels, a, pose_a, b, pose_b);
}

typedef enum route { BY_CIRCLES, BY_POINT, BY_FACES, ONE_BY_ONE, ROUTE_COUNT } route;

// The same as collide() takes, so that a batch gives the same bits as single calls.
AB_INLINE route route_of(const ab_pair *pair) {
    static const uint8_t by_points[] = {BY_FACES, BY_POINT, BY_CIRCLES};
    const abut_shape *a = pair->a, *b = pair->b;
    uint32_t points = (uint32_t)(a->count == 1) + (uint32_t)(b->count == 1);
    uint32_t boxes = (uint32_t)(a->form == FORM_BOX) + (uint32_t)(b->form == FORM_BOX);
    if ((a->off_center | b->off_center) || !shape_is_inline(a) || !shape_is_inline(b) ||
        (boxes > points && both_plain_boxes(a, pair->pose_a, b, pair->pose_b))) {
        return ONE_BY_ONE;
    }
    return (route)by_points[points];
}

uint32_t ab_collide_batch(const ab_kernels *kernels, const ab_pair *pairs, uint32_t count,
                          abut_contact *out) {
    ab_picks routes[ROUTE_COUNT];
    for (size_t r = 0; r < ROUTE_COUNT; r++) {
        routes[r].count = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        pick_if(&routes[route_of(&pairs[i])], true, i);
    }
    uint32_t hits = 0;
    for (uint32_t k = 0; k < routes[BY_CIRCLES].count; k++) {
        uint32_t i = routes[BY_CIRCLES].indices[k];
        const ab_pair *pair = &pairs[i];
        if (are_oblique(vec_sub(pair->pose_b->at, pair->pose_a->at))) {
            hits |= (uint32_t)circles_contact(pair->a, pair->pose_a, pair->b, pair->pose_b, &out[i])
                    << i;
        } else {
            pick_if(&routes[ONE_BY_ONE], true, i);
        }
    }
    hits |= kernels->collide_batch(pairs, &routes[BY_POINT], true, out, &routes[ONE_BY_ONE]);
    hits |= kernels->collide_batch(pairs, &routes[BY_FACES], false, out, &routes[ONE_BY_ONE]);
    for (uint32_t k = 0; k < routes[ONE_BY_ONE].count; k++) {
        uint32_t i = routes[ONE_BY_ONE].indices[k];
        out[i] = collide(kernels, pairs[i].a, pairs[i].pose_a, pairs[i].b, pairs[i].pose_b);
        hits |= (uint32_t)out[i].hit << i;
    }
    return hits;
}

abut_contact abut_collide(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                          abut_pose pose_b) {
    abut_status status = check_pair(a, &pose_a, b, &pose_b);
    if (status != ABUT_OK) {
        return (abut_contact){.status = status};
    }
    return collide(kernels_of(simd_best()), a, &pose_a, b, &pose_b);
}
