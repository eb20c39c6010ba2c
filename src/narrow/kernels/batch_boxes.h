// The batch kernels for circles and for axis-aligned cores, with one pair to each lane of doubles.
//
// The arithmetic repeats collide_boxes_kernel() (box_contact.h) and the functions that it calls
// (convex/box_distance.h), operation for operation, so that a batch gives the bits of single calls.
// tests/narrow/kernels/test_same_bits.c holds the two together. They are two copies because a
// single call is quickest with x and y in one register, and a batch with one register for each.
// This header is compiled once for each width: see one_width.h.

// The corner-to-corner case alone, which is all that two circles need. Centres that are in line
// with an axis are left undecided, because a single call makes their push exact.
LANES_INLINE wide_contact wide_circle_contact(const wide_sides *a, const wide_sides *b) {
    wide_vec at = gather_at(a), at_b = gather_at(b), between = wide_sub(at, at_b);
    wide_vec radii = {gather_radius(a), gather_radius(b)};
    wide least = wide_all(DBL_MIN), square = wide_dot(between, between), radius = radii.x + radii.y;
    wide distance = wide_sqrt(wide_max(square, least)), rounding = wide_rounding(at, at_b, radius);
    wide depth = wide_abs(radius - distance) + least;
    wide_contact contact = {.normal = {between.x / distance, between.y / distance},
                            .push = depth + rounding};
    contact.first = wide_add(at, wide_scale(contact.normal, (radii.y - radii.x - distance) / 2));
    contact.depth = wide_if_above(radius * radius, square, depth, wide_all(AB_BATCH_APART));
    contact.depth = undecided_unless_above(depth, AB_TOUCH_BOUND(rounding, radius), contact.depth);
    contact.depth = undecided_unless_above(wide_abs(between.x * between.y), least, contact.depth);
    return contact;
}

// A box_gaps for the pair in each lane, with the numbers that are worked out from it.
typedef struct wide_gaps {
    wide_vec beyond, before;
    wide_vec apart;        // As box_axis_gaps() gives it.
    wide square;           // The squared length of `apart`.
    wide distance, radius; // The two sides of the comparison in boxes_within_radius().
} wide_gaps;

// The gaps when b's position less a's is `offset`. `unmoved` holds those for an offset of zero.
LANES_INLINE wide_gaps wide_gaps_at(const wide_gaps *unmoved, wide_vec offset, wide radius) {
    wide_gaps gaps = {.beyond = wide_add(unmoved->beyond, offset),
                      .before = wide_sub(unmoved->before, offset)};
    gaps.apart =
        (wide_vec){wide_max(gaps.beyond.x, gaps.before.x), wide_max(gaps.beyond.y, gaps.before.y)};
    gaps.square = wide_dot(gaps.apart, gaps.apart);
    wide least = wide_min(gaps.apart.x, gaps.apart.y), zero = wide_all(0);
    gaps.distance = wide_if_above(least, zero, gaps.square, wide_max(gaps.apart.x, gaps.apart.y));
    gaps.radius = wide_if_above(least, zero, radius * radius, radius);
    return gaps;
}

// On each axis, takes `yes` where `test` is above zero, and otherwise `no`.
LANES_INLINE wide_vec wide_by_axis(wide_vec test, wide_vec yes, wide_vec no) {
    wide zero = wide_all(0);
    return (wide_vec){wide_if_above(test.x, zero, yes.x, no.x),
                      wide_if_above(test.y, zero, yes.y, no.y)};
}

// `flat` gets a bit for each lane whose contact has two points.
LANES_INLINE wide_contact wide_box_contact(const wide_sides *a, const wide_sides *b,
                                           uint32_t *flat) {
    wide zero = wide_all(0), one = wide_all(1), least = wide_all(DBL_MIN);
    wide_vec at = gather_at(a), at_b = gather_at(b);
    wide_vec min_a = gather_core_min(a), max_a = gather_core_max(a);
    wide_vec min_b = gather_core_min(b), max_b = gather_core_max(b);
    wide_vec radii = {gather_radius(a), gather_radius(b)},
             extents = {gather_extent(a), gather_extent(b)};
    wide_vec offset = wide_sub(at_b, at), none = {zero, zero};
    wide radius = radii.x + radii.y, sizes = 2 * (extents.x + extents.y) + radius;
    wide_gaps unmoved = {.beyond = wide_sub(min_b, max_a), .before = wide_sub(min_a, max_b)};
    wide_gaps gaps = wide_gaps_at(&unmoved, offset, radius);
    wide_vec apart = gaps.apart;
    wide_vec side = {wide_if_above(gaps.before.x, gaps.beyond.x, one, -one),
                     wide_if_above(gaps.before.y, gaps.beyond.y, one, -one)};
    // As in box_corner_test(), this is above zero if corner meets corner.
    wide corner = wide_if_above(least, gaps.square, zero, wide_min(apart.x, apart.y));

    // Side meets side, as in box_side_distance(). The push is exact if that frees `a`.
    wide_vec axis = {wide_if_above(apart.x, apart.y, one, zero),
                     wide_if_above(apart.x, apart.y, zero, one)};
    wide_vec normal = wide_by_axis(axis, side, none);
    wide distance = wide_max(apart.x, apart.y) + zero, rounding = wide_rounding(at, at_b, sizes);
    wide_vec pushed = wide_add(at, wide_scale(normal, radius - distance));
    wide_gaps after = wide_gaps_at(&unmoved, wide_sub(at_b, pushed), radius);
    wide extra = wide_if_above(corner, zero, rounding,
                               wide_if_above(after.radius, after.distance, rounding, zero));

    // Corner meets corner, as in box_corner_distance().
    wide length = wide_sqrt(wide_max(gaps.square, least));
    wide_vec slanted = {side.x * apart.x / length, side.y * apart.y / length};
    distance = wide_if_above(corner, zero, length, distance);
    wide depth = wide_max(radius - distance, least);
    wide_contact contact = {.normal = wide_vec_if_above(corner, zero, slanted, normal),
                            .push = depth + extra};
    contact.depth = wide_if_above(
        gaps.radius, gaps.distance,
        undecided_unless_above(radius - distance, AB_TOUCH_BOUND(rounding, sizes), depth),
        wide_all(AB_BATCH_APART));

    // The ends of the part of a's core that faces b's, as in find_box_facing_part().
    wide_vec facing = wide_by_axis(side, min_a, max_a);
    wide_vec across = {wide_max(axis.x, corner), wide_max(axis.y, corner)};
    wide_vec low = {wide_max(min_a.x, min_b.x + offset.x), wide_max(min_a.y, min_b.y + offset.y)};
    wide_vec high = {wide_min(max_a.x, max_b.x + offset.x), wide_min(max_a.y, max_b.y + offset.y)};
    low = wide_by_axis(across, facing, low);
    high = wide_by_axis(across, facing, high);
    wide_vec midway = wide_scale(contact.normal, (radii.y - radii.x - distance) * 0.5);
    wide facing_length = wide_max(high.x - low.x, high.y - low.y);
    contact.first = wide_add(at, wide_sub(midway, wide_sub(none, low)));
    contact.second =
        wide_vec_if_above(facing_length, zero, wide_add(at, wide_add(midway, high)), none);
    *flat = wide_above(facing_length, zero);
    return contact;
}

// `count` is a multiple of WIDE_COUNT.
LANES_INLINE void collide_circle_rows(const ab_batch *batch, const uint16_t *rows, size_t count,
                                      ab_batch_results *results) {
    for (size_t row = 0; row < count; row += WIDE_COUNT) {
        wide_sides a = sides_in_rows(batch, rows + row, 0), b = sides_in_rows(batch, rows + row, 1);
        wide_contact contact = wide_circle_contact(&a, &b);
        write_contact_rows(results, rows + row, &contact);
    }
}

// `count` is a multiple of WIDE_COUNT.
LANES_INLINE void collide_box_rows(const ab_batch *batch, const uint16_t *rows, size_t count,
                                   ab_batch_results *results) {
    for (size_t row = 0; row < count; row += WIDE_COUNT) {
        wide_sides a = sides_in_rows(batch, rows + row, 0), b = sides_in_rows(batch, rows + row, 1);
        uint32_t flat = 0;
        wide_contact contact = wide_box_contact(&a, &b, &flat);
        write_contact_rows(results, rows + row, &contact);
        for (size_t i = 0; i < WIDE_COUNT; i++) {
            results->point_counts[rows[row + i] / 2] = (uint8_t)(1 + (flat >> i & 1));
        }
    }
}
