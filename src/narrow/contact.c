// The contact of two shapes.
#include "base/hints.h"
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
// they overlap. It sets `unsure` if that is too close to call.
AB_INLINE bool circles_contact(AB_PAIR, abut_contact *out, bool *unsure) {
    abut_vec gap = vec_sub(pose_a->at, pose_b->at);
    double square = vec_dot(gap, gap), radius = a->radius + b->radius;
    double distance = sqrt(square), depth = fabs(radius - distance) + DBL_MIN;
    abut_vec normal = vec(gap.x / distance, gap.y / distance);
    double rounding = inline_rounding(a, pose_a, b, pose_b);
    set_contact(out, true, normal, depth, depth + rounding,
                vec_along(pose_a->at, normal, (b->radius - a->radius - distance) / 2));
    *unsure = depth <= sure_depth(a, b, rounding);
    return square < radius * radius;
}

AB_INLINE abut_contact collide(const ab_kernels *kernels, AB_PAIR) {
    if (both_plain_boxes(a, pose_a, b, pose_b)) {
        return kernels->collide_boxes(a, pose_a, b, pose_b);
    }
    return (suits_lanes(a, b) ? kernels->collide : ab_collide_in_doubles)(a, pose_a, b, pose_b);
}

void ab_collide(const ab_kernels *kernels, AB_PAIR, abut_contact *out) {
    *out = collide(kernels, a, pose_a, b, pose_b);
}

// The same routes as collide() takes, so that a batch gives the same bits as single calls.
typedef struct routes {
    ab_picks circles, point, faces, one_by_one;
    ab_picks corners_a, corners_b; // Where that shape is no point.
} routes;

// Anything but a circle or an oblique inline polygon, about its own origin. It takes no branch.
AB_INLINE uint32_t is_special(const abut_shape *shape) {
    return shape->off_center | (shape->form ^ (FORM_POLYGON - (shape->count == 1)));
}

AB_INLINE routes routes_of(const ab_pair *pairs, uint32_t count) {
    ab_picks point_a = 0, point_b = 0, special = 0;
    for (uint32_t i = count; i-- > 0;) {
        const abut_shape *a = pairs[i].a, *b = pairs[i].b;
        point_a = 2 * point_a + (a->count == 1);
        point_b = 2 * point_b + (b->count == 1);
        if (AB_RARELY(is_special(a) | is_special(b)) &&
            (a->off_center || b->off_center || !shape_is_inline(a) || !shape_is_inline(b) ||
             both_plain_boxes(a, pairs[i].pose_a, b, pairs[i].pose_b))) {
            special |= pick(i);
        }
    }
    ab_picks plain = picks_below(count) & ~special;
    return (routes){plain & point_a & point_b,
                    plain & (point_a ^ point_b),
                    plain & ~(point_a | point_b),
                    special,
                    plain & ~point_a,
                    plain & ~point_b};
}

AB_INLINE void prefetch_corners(const abut_shape *shape) {
    for (size_t at = AB_CACHE_LINE; at < sizeof *shape; at += AB_CACHE_LINE) {
        prefetch((const char *)shape + at);
    }
}

ab_picks ab_collide_batch(const ab_kernels *kernels, const ab_pair *pairs, uint32_t count,
                          abut_contact *out, abut_status *failure, ab_fetch_queue *ahead) {
    routes by = routes_of(pairs, count);
    ab_picks hits = 0, unsure = 0;
    ab_fetch_queue nothing = {0};
    if (!ahead) {
        ahead = &nothing;
        for (ab_picks left = by.corners_a; left; left &= left - 1) {
            prefetch_corners(pairs[first_pick(left)].a);
        }
        for (ab_picks left = by.corners_b; left; left &= left - 1) {
            prefetch_corners(pairs[first_pick(left)].b);
        }
    }
    for (ab_picks left = by.circles; left; left &= left - 1) {
        uint32_t i = first_pick(left);
        const ab_pair *pair = &pairs[i];
        fetch_some(ahead, 4);
        bool close = true;
        bool hit = are_oblique(vec_sub(pair->pose_b->at, pair->pose_a->at)) &&
                   circles_contact(pair->a, pair->pose_a, pair->b, pair->pose_b, &out[i], &close);
        if (AB_RARELY(close)) {
            by.one_by_one |= pick(i);
        } else {
            hits |= (ab_picks)hit << i;
        }
    }
    hits |= kernels->collide_batch(pairs, by.point, true, out, &unsure, ahead);
    hits |= kernels->collide_batch(pairs, by.faces, false, out, &unsure, ahead);
    for (ab_picks left = by.one_by_one | unsure; left; left &= left - 1) {
        uint32_t i = first_pick(left);
        out[i] = collide(kernels, pairs[i].a, pairs[i].pose_a, pairs[i].b, pairs[i].pose_b);
        hits |= (ab_picks)out[i].hit << i;
        *failure = first_failure(*failure, out[i].status);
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
