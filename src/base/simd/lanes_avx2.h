// The operations of lanes.h, with all eight floats in one AVX2 register.
//
// This header has no include guard, because a source may compile it under more than one name: see
// per_width.h. Code that is written for AVX2 alone may include it too, from one place.
#include "base/strict.h"

#include <immintrin.h>
#include <stdint.h>

#undef LANES_FUNCTION // Another width may have defined it.
#define LANES_FUNCTION __attribute__((target("avx2")))
#define LANES_INLINE AB_INLINE LANES_FUNCTION

typedef __m256 lanes;

LANES_INLINE lanes lanes_load(const float *from) { return _mm256_loadu_ps(from); }
LANES_INLINE void lanes_store(float *to, lanes a) { _mm256_storeu_ps(to, a); }
LANES_INLINE lanes lanes_all(float x) { return _mm256_set1_ps(x); }
LANES_INLINE float lanes_first(lanes a) { return _mm256_cvtss_f32(a); }
LANES_INLINE lanes lanes_add(lanes a, lanes b) { return _mm256_add_ps(a, b); }
LANES_INLINE lanes lanes_sub(lanes a, lanes b) { return _mm256_sub_ps(a, b); }
LANES_INLINE lanes lanes_mul(lanes a, lanes b) { return _mm256_mul_ps(a, b); }
LANES_INLINE lanes lanes_div(lanes a, lanes b) { return _mm256_div_ps(a, b); }
LANES_INLINE lanes lanes_min(lanes a, lanes b) { return _mm256_min_ps(a, b); }
LANES_INLINE lanes lanes_max(lanes a, lanes b) { return _mm256_max_ps(a, b); }

LANES_INLINE uint32_t lanes_above(lanes a, lanes b) {
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

LANES_INLINE lanes lanes_if_above(lanes a, lanes b, lanes yes, lanes no) {
    return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(a, b, _CMP_GT_OQ));
}

LANES_INLINE lanes lanes_largest(lanes a) {
    a = lanes_max(a, _mm256_permute2f128_ps(a, a, 1));
    a = lanes_max(a, _mm256_permute_ps(a, _MM_SHUFFLE(1, 0, 3, 2)));
    return lanes_max(a, _mm256_permute_ps(a, _MM_SHUFFLE(2, 3, 0, 1)));
}
