// A `quad` is four floats in an AArch64 NEON register. lanes_from_quads.h joins two quads into
// eight lanes. The names get the suffix of their width: see per_width.h.
#include "base/strict.h"

#include <arm_neon.h>
#include <stdint.h>

typedef float32x4_t quad;

AB_INLINE quad quad_load(const float *from) { return vld1q_f32(from); }
AB_INLINE void quad_store(float *to, quad a) { vst1q_f32(to, a); }
AB_INLINE quad quad_all(float x) { return vdupq_n_f32(x); }
AB_INLINE float quad_first(quad a) { return vgetq_lane_f32(a, 0); }
AB_INLINE quad quad_add(quad a, quad b) { return vaddq_f32(a, b); }
AB_INLINE quad quad_sub(quad a, quad b) { return vsubq_f32(a, b); }
AB_INLINE quad quad_mul(quad a, quad b) { return vmulq_f32(a, b); }
AB_INLINE quad quad_div(quad a, quad b) { return vdivq_f32(a, b); }
AB_INLINE quad quad_swap_halves(quad a) { return vextq_f32(a, a, 2); }
AB_INLINE quad quad_swap_pairs(quad a) { return vrev64q_f32(a); }

AB_INLINE uint32_t quad_above(quad a, quad b) {
    return vaddvq_u32(vandq_u32(vcgtq_f32(a, b), (uint32x4_t){1, 2, 4, 8}));
}

AB_INLINE quad quad_if_above(quad a, quad b, quad yes, quad no) {
    return vbslq_f32(vcgtq_f32(a, b), yes, no);
}

// vminq_f32() and vmaxq_f32() are not used, because they treat NaN and signed zeros differently
// from the other widths, which compare and select.
AB_INLINE quad quad_min(quad a, quad b) { return quad_if_above(b, a, a, b); }
AB_INLINE quad quad_max(quad a, quad b) { return quad_if_above(a, b, a, b); }
