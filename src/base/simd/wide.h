// As many doubles as one register holds, for working on that many pairs at once. The width is
// picked as in lanes.h. C's own operators apply, and round each lane as they do a lone double.
//
//   wide_above(a, b)     bit i: a[i] > b[i]       wide_if_above(a, b, yes, no)
//   wide_of(numbers)     lane i: numbers[i]
//   wide_gather(from)    splits the WIDE vectors that `from` points to into their x and y
//   wide_scatter(to, at, v)   joins them again, and puts lane i in to[i][at]
#ifndef ABUT_BASE_SIMD_WIDE_H
#define ABUT_BASE_SIMD_WIDE_H

#include "base/simd/lanes.h"
#include "base/vec.h"

#if defined(AB_LANES_AVX2)
typedef __m256d wide;
enum { WIDE = 4 };
#elif defined(AB_LANES_SSE2)
typedef __m128d wide;
enum { WIDE = 2 };
#elif defined(AB_LANES_NEON)
typedef float64x2_t wide;
enum { WIDE = 2 };
#elif defined(AB_LANES_WASM)
typedef double wide __attribute__((vector_size(16)));
enum { WIDE = 2 };
#else
typedef double wide;
enum { WIDE = 1 };
#endif

typedef struct wide_vec {
    wide x, y;
} wide_vec;

#if defined(AB_LANES_AVX2)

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

#elif defined(AB_LANES_SSE2)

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

#elif defined(AB_LANES_NEON)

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

#elif defined(AB_LANES_WASM)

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

// By whole vectors, as clang 14 moves the load of a single lane past a store to the same place.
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

#else

LANES_INLINE wide wide_all(double x) { return x; }
LANES_INLINE wide wide_abs(wide a) { return fabs(a); }
LANES_INLINE wide wide_sqrt(wide a) { return sqrt(a); }
LANES_INLINE wide wide_min(wide a, wide b) { return lesser(a, b); }
LANES_INLINE wide wide_max(wide a, wide b) { return greater(a, b); }
LANES_INLINE wide wide_load_floats(const float *from) { return *from; }
LANES_INLINE void wide_store_floats(float *to, wide a) { *to = (float)a; }
LANES_INLINE uint32_t wide_above(wide a, wide b) { return a > b; }
LANES_INLINE wide wide_if_above(wide a, wide b, wide yes, wide no) { return a > b ? yes : no; }
LANES_INLINE wide wide_of(const double *numbers) { return *numbers; }
LANES_INLINE wide_vec wide_gather(const abut_vec *const *from) {
    return (wide_vec){from[0]->x, from[0]->y};
}
LANES_INLINE void wide_scatter(abut_vec *const *to, size_t at, wide_vec v) {
    to[0][at] = vec(v.x, v.y);
}

#endif

// WIDE vectors in a row.
LANES_INLINE wide_vec wide_load(const abut_vec *row) {
    const abut_vec *from[WIDE];
    for (size_t i = 0; i < WIDE; i++) {
        from[i] = row + i;
    }
    return wide_gather(from);
}

// These round as their namesakes in vec.h do.
LANES_INLINE wide_vec wide_add(wide_vec a, wide_vec b) { return (wide_vec){a.x + b.x, a.y + b.y}; }
LANES_INLINE wide_vec wide_sub(wide_vec a, wide_vec b) { return (wide_vec){a.x - b.x, a.y - b.y}; }
LANES_INLINE wide_vec wide_scale(wide_vec a, wide s) { return (wide_vec){a.x * s, a.y * s}; }
LANES_INLINE wide wide_dot(wide_vec a, wide_vec b) { return a.x * b.x + a.y * b.y; }
LANES_INLINE wide wide_largest(wide_vec a) { return wide_max(wide_abs(a.x), wide_abs(a.y)); }

#endif
