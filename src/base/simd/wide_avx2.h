// The operations of wide.h on four doubles in an AVX2 register. The names get the suffix of their
// width: see per_width.h.
#include "base/vec.h"

#include <immintrin.h>

typedef __m256d wide;
enum { WIDE_COUNT = 4 };

typedef struct wide_vec {
    wide x, y;
} wide_vec;

LANES_INLINE wide wide_all(double x) { return _mm256_set1_pd(x); }
LANES_INLINE wide wide_abs(wide a) { return _mm256_andnot_pd(wide_all(-0.0), a); }
LANES_INLINE wide wide_sqrt(wide a) { return _mm256_sqrt_pd(a); }
LANES_INLINE wide wide_min(wide a, wide b) { return _mm256_min_pd(a, b); }
LANES_INLINE wide wide_max(wide a, wide b) { return _mm256_max_pd(a, b); }
LANES_INLINE wide wide_load_floats(const float *from) {
    return _mm256_cvtps_pd(_mm_loadu_ps(from));
}
LANES_INLINE void wide_store_floats(float *to, wide a) { _mm_storeu_ps(to, _mm256_cvtpd_ps(a)); }

LANES_INLINE uint32_t wide_above(wide a, wide b) {
    return (uint32_t)_mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_GT_OQ));
}

LANES_INLINE wide wide_if_above(wide a, wide b, wide yes, wide no) {
    return _mm256_blendv_pd(no, yes, _mm256_cmp_pd(a, b, _CMP_GT_OQ));
}

LANES_INLINE wide wide_of(const double *numbers) {
    return _mm256_setr_pd(numbers[0], numbers[1], numbers[2], numbers[3]);
}

LANES_INLINE wide_vec wide_gather(const abut_vec *const *from) {
    wide even = _mm256_loadu2_m128d(&from[2]->x, &from[0]->x);
    wide odd = _mm256_loadu2_m128d(&from[3]->x, &from[1]->x);
    return (wide_vec){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
}

LANES_INLINE void wide_scatter(abut_vec *const *to, size_t at, wide_vec v) {
    _mm256_storeu2_m128d(&to[2][at].x, &to[0][at].x, _mm256_unpacklo_pd(v.x, v.y));
    _mm256_storeu2_m128d(&to[3][at].x, &to[1][at].x, _mm256_unpackhi_pd(v.x, v.y));
}
