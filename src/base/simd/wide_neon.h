// The operations of wide.h on two doubles in an AArch64 NEON register. The names get the suffix of
// their width: see per_width.h.
#include "base/vec.h"

#include <arm_neon.h>

typedef float64x2_t wide;
enum { WIDE_COUNT = 2 };

typedef struct wide_vec {
    wide x, y;
} wide_vec;

LANES_INLINE wide wide_all(double x) { return vdupq_n_f64(x); }
LANES_INLINE wide wide_abs(wide a) { return vabsq_f64(a); }
LANES_INLINE wide wide_sqrt(wide a) { return vsqrtq_f64(a); }
LANES_INLINE wide wide_load_floats(const float *from) { return vcvt_f64_f32(vld1_f32(from)); }
LANES_INLINE void wide_store_floats(float *to, wide a) { vst1_f32(to, vcvt_f32_f64(a)); }

LANES_INLINE uint32_t wide_above(wide a, wide b) {
    return (uint32_t)vaddvq_u64(vandq_u64(vcgtq_f64(a, b), (uint64x2_t){1, 2}));
}

LANES_INLINE wide wide_if_above(wide a, wide b, wide yes, wide no) {
    return vbslq_f64(vcgtq_f64(a, b), yes, no);
}

LANES_INLINE wide wide_min(wide a, wide b) { return wide_if_above(b, a, a, b); }
LANES_INLINE wide wide_max(wide a, wide b) { return wide_if_above(a, b, a, b); }

LANES_INLINE wide wide_of(const double *numbers) { return (wide){numbers[0], numbers[1]}; }

LANES_INLINE wide_vec wide_gather(const abut_vec *const *from) {
    wide even = vld1q_f64(&from[0]->x), odd = vld1q_f64(&from[1]->x);
    return (wide_vec){vzip1q_f64(even, odd), vzip2q_f64(even, odd)};
}

LANES_INLINE void wide_scatter(abut_vec *const *to, size_t at, wide_vec v) {
    vst1q_f64(&to[0][at].x, vzip1q_f64(v.x, v.y));
    vst1q_f64(&to[1][at].x, vzip2q_f64(v.x, v.y));
}
