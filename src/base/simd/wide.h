// A `wide` is as many doubles as one register holds, WIDE_COUNT of them, for working on that many
// pairs of shapes at once. A `wide_vec` is a vector in each lane. C's own operators apply to a
// `wide`, and round each lane as they do a lone double.
//
//   wide_all(x)                         x in every lane
//   wide_of(numbers)                    numbers[i] in lane i
//   wide_load_floats, _store_floats     convert from and to WIDE_COUNT floats in a row
//   wide_abs, _sqrt, _min, _max         lane by lane
//   wide_if_above(a, b, yes, no)        a > b ? yes : no, lane by lane
//   wide_above(a, b)                    a mask, with bit i set where a[i] > b[i]
//   wide_gather(from)                   the vector *from[i] in lane i
//   wide_scatter(to, at, v)             stores lane i of v in to[i][at]
//
// A wide_*.h defines those, and this header adds what is built on them. It is compiled once for
// each width: see per_width.h.

// Loads WIDE_COUNT vectors that lie next to each other in an array.
LANES_INLINE wide_vec wide_load(const abut_vec *row) {
    const abut_vec *from[WIDE_COUNT];
    for (size_t i = 0; i < WIDE_COUNT; i++) {
        from[i] = row + i;
    }
    return wide_gather(from);
}

// These five round as vec_add(), vec_sub(), vec_scale(), vec_dot() and vec_largest() do.
LANES_INLINE wide_vec wide_add(wide_vec a, wide_vec b) { return (wide_vec){a.x + b.x, a.y + b.y}; }
LANES_INLINE wide_vec wide_sub(wide_vec a, wide_vec b) { return (wide_vec){a.x - b.x, a.y - b.y}; }
LANES_INLINE wide_vec wide_scale(wide_vec a, wide s) { return (wide_vec){a.x * s, a.y * s}; }
LANES_INLINE wide wide_dot(wide_vec a, wide_vec b) { return a.x * b.x + a.y * b.y; }
LANES_INLINE wide wide_largest(wide_vec a) { return wide_max(wide_abs(a.x), wide_abs(a.y)); }

// a > b ? yes : no, for the vector in each lane.
LANES_INLINE wide_vec wide_vec_if_above(wide a, wide b, wide_vec yes, wide_vec no) {
    return (wide_vec){wide_if_above(a, b, yes.x, no.x), wide_if_above(a, b, yes.y, no.y)};
}
