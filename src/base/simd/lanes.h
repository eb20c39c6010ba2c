// A `lanes` value is eight floats that are worked on together. Every width has eight lanes and
// rounds each lane alike, so code that is written with them gives the same bits on every machine.
//
//   lanes_load, lanes_store             eight floats in a row, with any alignment
//   lanes_all(x)                        x in every lane
//   lanes_first(a)                      lane 0
//   lanes_add, _sub, _mul, _div         lane by lane
//   lanes_min(a, b)                     a < b ? a : b, lane by lane
//   lanes_max(a, b)                     a > b ? a : b, lane by lane
//   lanes_if_above(a, b, yes, no)       a > b ? yes : no, lane by lane
//   lanes_above(a, b)                   a mask, with bit i set where a[i] > b[i]
//   lanes_largest(a)                    the largest lane, in every lane
//
// lanes_avx2.h or lanes_from_quads.h defines those, and this header adds what is built on them.
// Mark each function that uses lanes with LANES_INLINE or LANES_FUNCTION, which let it use the
// width's instructions. This header is compiled once for each width: see per_width.h.

// a.x * b.x + a.y * b.y
LANES_INLINE lanes lanes_dot(lanes ax, lanes ay, lanes bx, lanes by) {
    return lanes_add(lanes_mul(ax, bx), lanes_mul(ay, by));
}
