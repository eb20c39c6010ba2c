// The overlap test and the contact of two axis-aligned cores, from their signed distance
// (convex/box_distance.h).
//
// Which sides meet, and whether at a corner, is unpredictable. So both cases are worked out and one
// is selected, and the only branch that is hard to predict is on whether the shapes overlap.
//
// wide_box_contact() in batch_boxes.h repeats collide_boxes_kernel() for several pairs at once. A
// change to the arithmetic here must be made there too.
//
// This header uses no lanes, but is compiled once for each width (see one_width.h), so that it gets
// that width's instructions for duos.

// Tests twice, the second time with the gaps widened by a bound on the touch tolerance. If the two
// answers differ, the overlap is shallow and the general route decides.
static LANES_FUNCTION abut_verdict overlap_boxes_kernel(AB_PAIR) {
    box_gaps gaps = box_gaps_between(&a->core, &b->core, offset_between(pose_a, pose_b));
    duo radius = duo_all(a->radius + b->radius);
    duo margin = duo_all(sure_overlap_depth(a, b, inline_rounding(a, pose_a, b, pose_b)));
    bool hit = boxes_within_radius(gaps, radius);
    box_gaps wider = {duo_add(gaps.beyond, margin), duo_add(gaps.before, margin)};
    return hit == boxes_within_radius(wider, radius) ? (abut_verdict){.hit = hit}
                                                     : ab_overlap_general(a, pose_a, b, pose_b);
}

static LANES_FUNCTION abut_contact collide_boxes_kernel(AB_PAIR) {
    duo at = duo_load(&pose_a->at), offset = offset_between(pose_a, pose_b);
    duo zero = duo_all(0), radius = duo_all(a->radius + b->radius);
    box_gaps gaps = box_gaps_between(&a->core, &b->core, offset);
    if (!boxes_within_radius(gaps, radius)) {
        return no_contact();
    }
    duo corner = box_corner_test(gaps);

    // A push from side to side is exact if that frees `a`. Any other push gets an extra rounding.
    box_distance by_side = box_side_distance(gaps);
    duo pushed = duo_add(at, duo_mul(by_side.normal, duo_sub(radius, by_side.distance)));
    bool stuck = boxes_within_radius(
        box_gaps_between(&a->core, &b->core, duo_sub(duo_load(&pose_b->at), pushed)), radius);
    double rounding = inline_rounding(a, pose_a, b, pose_b);
    duo extra = duo_if_above(corner, zero, duo_all(rounding), duo_all(rounding * stuck));

    box_distance by_corner = box_corner_distance(gaps);
    duo normal = duo_if_above(corner, zero, by_corner.normal, by_side.normal);
    duo distance = duo_if_above(corner, zero, by_corner.distance, by_side.distance);
    if (AB_RARELY(duo_x(radius) - duo_x(distance) <= sure_overlap_depth(a, b, rounding))) {
        return ab_collide_general(a, pose_a, b, pose_b);
    }

    box_facing_part part =
        find_box_facing_part(&a->core, &b->core, offset, gaps, duo_max(by_side.across, corner));
    duo depth = duo_max(duo_sub(radius, distance), duo_all(DBL_MIN));
    duo midway = duo_mul(normal, duo_scale(duo_sub(duo_all(b->radius - a->radius), distance), 0.5));
    // Subtracting the negation keeps a -0 in `midway` when `low` is zero, where adding would not.
    // That gives the bits of wide_circle_contact(), which has no `low` to add.
    duo first = duo_add(at, duo_sub(midway, duo_neg(part.low)));
    duo second = duo_add(at, duo_add(midway, part.high));
    duo length = duo_largest(duo_sub(part.high, part.low));
    return make_contact((uint8_t)(1 + (duo_x(length) > 0)), normal, duo_x(depth),
                        duo_mul(normal, duo_add(depth, extra)), first,
                        duo_if_above(length, zero, second, zero));
}
