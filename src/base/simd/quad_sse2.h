// A `quad` is four floats in an SSE2 register. lanes_from_quads.h joins two quads into eight lanes.
// The names get the suffix of their width: see per_width.h.
#include "base/strict.h"

#include <emmintrin.h>
#include <stdint.h>

typedef __m128 quad;

AB_INLINE quad quad_load(const float *from) { return _mm_loadu_ps(from); }
AB_INLINE void quad_store(float *to, quad a) { _mm_storeu_ps(to, a); }
AB_INLINE quad quad_all(float x) { return _mm_set1_ps(x); }
AB_INLINE float quad_first(quad a) { return _mm_cvtss_f32(a); }
AB_INLINE quad quad_add(quad a, quad b) { return _mm_add_ps(a, b); }
AB_INLINE quad quad_sub(quad a, quad b) { return _mm_sub_ps(a, b); }
AB_INLINE quad quad_mul(quad a, quad b) { return _mm_mul_ps(a, b); }
AB_INLINE quad quad_div(quad a, quad b) { return _mm_div_ps(a, b); }
AB_INLINE quad quad_min(quad a, quad b) { return _mm_min_ps(a, b); }
AB_INLINE quad quad_max(quad a, quad b) { return _mm_max_ps(a, b); }
AB_INLINE quad quad_swap_halves(quad a) { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)); }
AB_INLINE quad quad_swap_pairs(quad a) { return _mm_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)); }

AB_INLINE uint32_t quad_above(quad a, quad b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmpgt_ps(a, b));
}

AB_INLINE quad quad_if_above(quad a, quad b, quad yes, quad no) {
    quad above = _mm_cmpgt_ps(a, b);
    return _mm_or_ps(_mm_and_ps(above, yes), _mm_andnot_ps(above, no));
}
