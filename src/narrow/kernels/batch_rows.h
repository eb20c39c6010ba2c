// Gathers a batch's shapes and poses into SIMD registers, with one pair to each lane of doubles,
// and scatters their contacts back. batch.h defines rows and sides. This header is compiled once
// for each width: see one_width.h.

_Static_assert(WIDE_COUNT <= (int)AB_WIDEST && AB_PASS_ROWS % WIDE_COUNT == 0,
               "rows are padded to whole registers");

// A side for each lane.
typedef struct wide_sides {
    const ab_pair_side *in[WIDE_COUNT];
} wide_sides;

// The sides that WIDE_COUNT rows name if `other` is 0, or the other side of each pair if it is 1.
LANES_INLINE wide_sides sides_in_rows(const ab_batch *batch, const uint16_t *rows, size_t other) {
    wide_sides sides;
    for (size_t i = 0; i < WIDE_COUNT; i++) {
        sides.in[i] = &batch->sides[rows[i] ^ other];
    }
    return sides;
}

// Reads the vector that lies `offset` bytes into each lane's pose if `of_pose`, and otherwise into
// its shape.
LANES_INLINE wide_vec gather_vectors(const wide_sides *sides, bool of_pose, size_t offset) {
    const abut_vec *from[WIDE_COUNT];
    for (size_t i = 0; i < WIDE_COUNT; i++) {
        const void *start = of_pose ? (const void *)sides->in[i]->pose : sides->in[i]->shape;
        from[i] = (const void *)((const char *)start + offset);
    }
    return wide_gather(from);
}

// Reads the number that lies `offset` bytes into each lane's shape.
LANES_INLINE wide gather_numbers(const wide_sides *sides, size_t offset) {
    double from[WIDE_COUNT];
    for (size_t i = 0; i < WIDE_COUNT; i++) {
        from[i] = *(const double *)(const void *)((const char *)sides->in[i]->shape + offset);
    }
    return wide_of(from);
}

LANES_INLINE wide_vec gather_at(const wide_sides *sides) {
    return gather_vectors(sides, true, offsetof(abut_pose, at));
}
LANES_INLINE wide_vec gather_turn(const wide_sides *sides) {
    return gather_vectors(sides, true, offsetof(abut_pose, turn));
}
LANES_INLINE wide_vec gather_core_min(const wide_sides *sides) {
    return gather_vectors(sides, false, offsetof(abut_shape, core.min));
}
LANES_INLINE wide_vec gather_core_max(const wide_sides *sides) {
    return gather_vectors(sides, false, offsetof(abut_shape, core.max));
}
LANES_INLINE wide gather_radius(const wide_sides *sides) {
    return gather_numbers(sides, offsetof(abut_shape, radius));
}
LANES_INLINE wide gather_extent(const wide_sides *sides) {
    return gather_numbers(sides, offsetof(abut_shape, extent));
}

LANES_INLINE wide gather_mirror_sign(const wide_sides *sides) {
    double from[WIDE_COUNT];
    for (size_t i = 0; i < WIDE_COUNT; i++) {
        from[i] = pose_mirror_sign(sides->in[i]->pose);
    }
    return wide_of(from);
}

// The numbers of an ab_batch_contact, for the pair in each lane.
typedef struct wide_contact {
    wide_vec normal, first, second;
    wide depth, push;
} wide_contact;

LANES_INLINE void write_contact_rows(ab_batch_results *results, const uint16_t *rows,
                                     const wide_contact *contact) {
    abut_vec *to[WIDE_COUNT];
    for (size_t i = 0; i < WIDE_COUNT; i++) {
        to[i] = results->contacts[rows[i] / 2];
    }
    wide_scatter(to, CONTACT_NORMAL, contact->normal);
    wide_scatter(to, CONTACT_DEPTHS, (wide_vec){contact->depth, contact->push});
    wide_scatter(to, CONTACT_FIRST_POINT, contact->first);
    wide_scatter(to, CONTACT_SECOND_POINT, contact->second);
}

// inline_rounding() for the pair in each lane. The batch routes take no off-centre shapes.
LANES_INLINE wide wide_rounding(wide_vec at_a, wide_vec at_b, wide sizes) {
    return AB_ROUNDING_ERROR(wide_max(wide_largest(at_a), wide_largest(at_b)), sizes);
}

// Keeps `depth` in the lanes where `a` is above `b`, and puts AB_BATCH_UNDECIDED in the others.
LANES_INLINE wide undecided_unless_above(wide a, wide b, wide depth) {
    return wide_if_above(a, b, depth, wide_all(AB_BATCH_UNDECIDED));
}
