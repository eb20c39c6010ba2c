// The operations of wide.h on two doubles in a WebAssembly SIMD value. The names get the suffix of
// their width: see per_width.h.
#include "base/vec.h"

#include <wasm_simd128.h>

typedef double wide __attribute__((vector_size(16)));
enum { WIDE_COUNT = 2 };

typedef struct wide_vec {
    wide x, y;
} wide_vec;

LANES_INLINE wide wide_all(double x) { return (wide){x, x}; }
LANES_INLINE wide wide_abs(wide a) { return (wide)wasm_f64x2_abs((v128_t)a); }
LANES_INLINE wide wide_sqrt(wide a) { return (wide)wasm_f64x2_sqrt((v128_t)a); }
LANES_INLINE wide wide_min(wide a, wide b) { return (wide)wasm_f64x2_pmin((v128_t)b, (v128_t)a); }
LANES_INLINE wide wide_max(wide a, wide b) { return (wide)wasm_f64x2_pmax((v128_t)b, (v128_t)a); }
LANES_INLINE wide wide_load_floats(const float *from) { return (wide){from[0], from[1]}; }

LANES_INLINE void wide_store_floats(float *to, wide a) {
    to[0] = (float)a[0];
    to[1] = (float)a[1];
}

LANES_INLINE uint32_t wide_above(wide a, wide b) {
    return (uint32_t)wasm_i64x2_bitmask((v128_t)(a > b));
}

LANES_INLINE wide wide_if_above(wide a, wide b, wide yes, wide no) {
    return (wide)wasm_v128_bitselect((v128_t)yes, (v128_t)no, (v128_t)(a > b));
}

// Each vector is loaded whole, because clang 14 wrongly moves the load of a single lane past a
// store to the same address.
LANES_INLINE wide_vec wide_gather(const abut_vec *const *from) {
    v128_t even = wasm_v128_load(from[0]), odd = wasm_v128_load(from[1]);
    return (wide_vec){(wide)wasm_i64x2_shuffle(even, odd, 0, 2),
                      (wide)wasm_i64x2_shuffle(even, odd, 1, 3)};
}

LANES_INLINE wide wide_of(const double *numbers) { return (wide){numbers[0], numbers[1]}; }

LANES_INLINE void wide_scatter(abut_vec *const *to, size_t at, wide_vec v) {
    to[0][at] = vec(v.x[0], v.y[0]);
    to[1][at] = vec(v.x[1], v.y[1]);
}
