// The operations of wide.h on two doubles in an SSE2 register. The names get the suffix of their
// width: see per_width.h.
#include "base/vec.h"

#include <emmintrin.h>

typedef __m128d wide;
enum { WIDE_COUNT = 2 };

typedef struct wide_vec {
    wide x, y;
} wide_vec;

LANES_INLINE wide wide_all(double x) { return _mm_set1_pd(x); }
LANES_INLINE wide wide_abs(wide a) { return _mm_andnot_pd(wide_all(-0.0), a); }
LANES_INLINE wide wide_sqrt(wide a) { return _mm_sqrt_pd(a); }
LANES_INLINE wide wide_min(wide a, wide b) { return _mm_min_pd(a, b); }
LANES_INLINE wide wide_max(wide a, wide b) { return _mm_max_pd(a, b); }

LANES_INLINE wide wide_load_floats(const float *from) { return _mm_set_pd(from[1], from[0]); }

LANES_INLINE void wide_store_floats(float *to, wide a) {
    to[0] = (float)a[0];
    to[1] = (float)a[1];
}

LANES_INLINE uint32_t wide_above(wide a, wide b) {
    return (uint32_t)_mm_movemask_pd(_mm_cmpgt_pd(a, b));
}

LANES_INLINE wide wide_if_above(wide a, wide b, wide yes, wide no) {
    wide above = _mm_cmpgt_pd(a, b);
    return _mm_or_pd(_mm_and_pd(above, yes), _mm_andnot_pd(above, no));
}

LANES_INLINE wide wide_of(const double *numbers) { return _mm_setr_pd(numbers[0], numbers[1]); }

LANES_INLINE wide_vec wide_gather(const abut_vec *const *from) {
    wide even = _mm_loadu_pd(&from[0]->x), odd = _mm_loadu_pd(&from[1]->x);
    return (wide_vec){_mm_unpacklo_pd(even, odd), _mm_unpackhi_pd(even, odd)};
}

LANES_INLINE void wide_scatter(abut_vec *const *to, size_t at, wide_vec v) {
    _mm_storeu_pd(&to[0][at].x, _mm_unpacklo_pd(v.x, v.y));
    _mm_storeu_pd(&to[1][at].x, _mm_unpackhi_pd(v.x, v.y));
}
