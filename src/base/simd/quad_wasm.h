// A `quad` is four floats in a WebAssembly SIMD value. lanes_from_quads.h joins two quads into
// eight lanes. The names get the suffix of their width: see per_width.h.
#include "base/strict.h"

#include <stdint.h>
#include <wasm_simd128.h>

typedef v128_t quad;

AB_INLINE quad quad_load(const float *from) { return wasm_v128_load(from); }
AB_INLINE void quad_store(float *to, quad a) { wasm_v128_store(to, a); }
AB_INLINE quad quad_all(float x) { return wasm_f32x4_splat(x); }
AB_INLINE float quad_first(quad a) { return wasm_f32x4_extract_lane(a, 0); }
AB_INLINE quad quad_add(quad a, quad b) { return wasm_f32x4_add(a, b); }
AB_INLINE quad quad_sub(quad a, quad b) { return wasm_f32x4_sub(a, b); }
AB_INLINE quad quad_mul(quad a, quad b) { return wasm_f32x4_mul(a, b); }
AB_INLINE quad quad_div(quad a, quad b) { return wasm_f32x4_div(a, b); }
AB_INLINE quad quad_swap_halves(quad a) { return wasm_i32x4_shuffle(a, a, 2, 3, 0, 1); }
AB_INLINE quad quad_swap_pairs(quad a) { return wasm_i32x4_shuffle(a, a, 1, 0, 3, 2); }

// The "pseudo" minimum and maximum compare and select, but return their first operand on a tie. The
// operands are swapped so that a tie returns `b`, as in the other widths.
AB_INLINE quad quad_min(quad a, quad b) { return wasm_f32x4_pmin(b, a); }
AB_INLINE quad quad_max(quad a, quad b) { return wasm_f32x4_pmax(b, a); }

AB_INLINE uint32_t quad_above(quad a, quad b) {
    return (uint32_t)wasm_i32x4_bitmask(wasm_f32x4_gt(a, b));
}

AB_INLINE quad quad_if_above(quad a, quad b, quad yes, quad no) {
    return wasm_v128_bitselect(yes, no, wasm_f32x4_gt(a, b));
}
