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
    ab_picks circles, boxes, point, faces, one_by_one;
    ab_picks corners_a, corners_b; // Where that shape is no point.
} routes;

// Anything but a circle or an oblique inline polygon, about its own origin. It takes no branch.
AB_INLINE uint32_t is_special(const abut_shape *shape) {
    return shape->off_center | (shape->form ^ (FORM_POLYGON - (shape->count == 1)));
}

AB_INLINE routes routes_of(const ab_pair *pairs, ab_picks picks) {
    ab_picks point_a = 0, point_b = 0, boxes = 0, one_by_one = 0;
    for (ab_picks left = picks; left; left &= left - 1) {
        const ab_pair *pair = &pairs[first_pick(left)];
        const abut_shape *a = pair->a, *b = pair->b;
        ab_picks own = left & (0 - left);
        point_a |= own & (0 - (ab_picks)(a->count == 1));
        point_b |= own & (0 - (ab_picks)(b->count == 1));
        if (!AB_RARELY(is_special(a) | is_special(b))) {
            continue;
        }
        if (a->off_center || b->off_center || !shape_is_inline(a) || !shape_is_inline(b)) {
            one_by_one |= own;
        } else if (both_plain_boxes(a, pair->pose_a, b, pair->pose_b)) {
            boxes |= own;
        }
    }
    ab_picks plain = picks & ~(boxes | one_by_one);
    return (routes){.circles = plain & point_a & point_b,
                    .boxes = boxes,
                    .point = plain & (point_a ^ point_b),
                    .faces = plain & ~(point_a | point_b),
                    .one_by_one = one_by_one,
                    .corners_a = plain & ~point_a,
                    .corners_b = plain & ~point_b};
}

static AB_NOINLINE ab_picks collide_aligned(const ab_kernels *kernels, const ab_pair *pairs,
                                            ab_picks picks, bool circles, abut_contact *out,
                                            ab_picks *unsure, ab_fetch_queue *ahead) {
    ab_aligned_pairs rows;
    uint32_t row = 0;
    for (ab_picks left = picks; left; left &= left - 1, row++) {
        const ab_pair *pair = &pairs[first_pick(left)];
        const abut_shape *a = pair->a, *b = pair->b;
        fetch_some(ahead, 2);
        set_circles_row(&rows, row, pair->pose_a, pair->pose_b, vec(a->radius, b->radius));
        if (!circles) {
            set_cores_row(&rows, row, &a->core, &b->core, vec(a->extent, b->extent));
        }
    }
    return picks ? kernels->collide_aligned(&rows, picks, circles, out, unsure, ahead) : 0;
}

AB_INLINE void prefetch_corners(const abut_shape *shape) {
    for (size_t at = AB_CACHE_LINE; at < sizeof *shape; at += AB_CACHE_LINE) {
        prefetch((const char *)shape + at);
    }
}

ab_picks ab_collide_batch(const ab_kernels *kernels, const ab_pair *pairs, ab_picks picks,
                          abut_contact *out, abut_status *failure, ab_fetch_queue *ahead) {
    routes by = routes_of(pairs, picks);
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
    hits |= collide_aligned(kernels, pairs, by.circles, true, out, &unsure, ahead);
    hits |= collide_aligned(kernels, pairs, by.boxes, false, out, &unsure, ahead);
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
