// A `duo` is two doubles in one SIMD register: the x and y of a vector, or one number for each
// shape of a pair. Each half rounds as a lone double does. Without SIMD, or if AB_DUO_PLAIN is
// defined before this header is first included, a duo is a plain struct that gives the same bits.
//
// These work on each half by itself, and compile to no branch under SIMD:
//   duo_min(a, b)                  a < b ? a : b
//   duo_max(a, b)                  a > b ? a : b
//   duo_if_above(a, b, yes, no)    a > b ? yes : no
//   duo_at_most(a, b)              a mask, with bit 0 for a.x <= b.x and bit 1 for a.y <= b.y
//
// These rearrange the halves:
//   duo_swap(a)    (a.y, a.x)       duo_xs(a, b)    (a.x, b.x)       duo_ys(a, b)    (a.y, b.y)
#ifndef ABUT_BASE_SIMD_DUO_H
#define ABUT_BASE_SIMD_DUO_H

#include "base/simd/widths.h"
#include "base/vec.h"

#include <stdint.h>
#include <string.h>

#if (AB_HAS_X86 || AB_HAS_NEON || AB_HAS_WASM) && !defined(AB_DUO_PLAIN)

typedef double duo __attribute__((vector_size(16)));
typedef int64_t duo_bits __attribute__((vector_size(16)));

AB_INLINE double duo_x(duo a) { return a[0]; }
AB_INLINE double duo_y(duo a) { return a[1]; }
AB_INLINE duo duo_add(duo a, duo b) { return a + b; }
AB_INLINE duo duo_sub(duo a, duo b) { return a - b; }
AB_INLINE duo duo_mul(duo a, duo b) { return a * b; }
AB_INLINE duo duo_div(duo a, duo b) { return a / b; }
AB_INLINE duo duo_abs(duo a) { return (duo)((duo_bits)a & INT64_MAX); }

AB_INLINE duo duo_if_above(duo a, duo b, duo yes, duo no) {
    duo_bits above = (duo_bits)(a > b);
    return (duo)((above & (duo_bits)yes) | (~above & (duo_bits)no));
}

#else

typedef abut_vec duo;

AB_INLINE double duo_x(duo a) { return a.x; }
AB_INLINE double duo_y(duo a) { return a.y; }
AB_INLINE duo duo_add(duo a, duo b) { return vec_add(a, b); }
AB_INLINE duo duo_sub(duo a, duo b) { return vec_sub(a, b); }
AB_INLINE duo duo_mul(duo a, duo b) { return vec(a.x * b.x, a.y * b.y); }
AB_INLINE duo duo_div(duo a, duo b) { return vec(a.x / b.x, a.y / b.y); }
AB_INLINE duo duo_abs(duo a) { return vec(fabs(a.x), fabs(a.y)); }

AB_INLINE duo duo_if_above(duo a, duo b, duo yes, duo no) {
    return vec(a.x > b.x ? yes.x : no.x, a.y > b.y ? yes.y : no.y);
}

#endif

typedef struct two_floats {
    float x, y;
} two_floats;

#if AB_HAS_X86 && !defined(AB_DUO_PLAIN)

AB_INLINE duo duo_min(duo a, duo b) { return _mm_min_pd(a, b); }
AB_INLINE duo duo_max(duo a, duo b) { return _mm_max_pd(a, b); }
AB_INLINE duo duo_swap(duo a) { return _mm_shuffle_pd(a, a, 1); }
AB_INLINE duo duo_xs(duo a, duo b) { return _mm_unpacklo_pd(a, b); }
AB_INLINE duo duo_ys(duo a, duo b) { return _mm_unpackhi_pd(a, b); }

AB_INLINE uint32_t duo_at_most(duo a, duo b) {
    return (uint32_t)_mm_movemask_pd(_mm_cmple_pd(a, b));
}

AB_INLINE two_floats duo_floats(duo a) {
    __m128 floats = _mm_cvtpd_ps(a);
    return (two_floats){floats[0], floats[1]};
}

#else

AB_INLINE duo duo_min(duo a, duo b) { return duo_if_above(b, a, a, b); }
AB_INLINE duo duo_max(duo a, duo b) { return duo_if_above(a, b, a, b); }
AB_INLINE duo duo_swap(duo a) { return (duo){duo_y(a), duo_x(a)}; }
AB_INLINE duo duo_xs(duo a, duo b) { return (duo){duo_x(a), duo_x(b)}; }
AB_INLINE duo duo_ys(duo a, duo b) { return (duo){duo_y(a), duo_y(b)}; }

AB_INLINE uint32_t duo_at_most(duo a, duo b) {
    return (uint32_t)(duo_x(a) <= duo_x(b)) | (uint32_t)(duo_y(a) <= duo_y(b)) << 1;
}

AB_INLINE two_floats duo_floats(duo a) { return (two_floats){(float)duo_x(a), (float)duo_y(a)}; }

#endif

enum { DUO_BOTH = 3 }; // The mask from duo_at_most() when both halves pass.

AB_INLINE duo duo_load(const abut_vec *from) {
    duo loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

AB_INLINE duo duo_of(double x, double y) { return (duo){x, y}; }
AB_INLINE duo duo_all(double x) { return (duo){x, x}; }
AB_INLINE abut_vec duo_vec(duo a) { return vec(duo_x(a), duo_y(a)); }
AB_INLINE void duo_store(abut_vec *to, duo a) { memcpy(to, &a, sizeof a); }

// Makes a duo from a vector that is in registers. The empty asm stops gcc from storing the two
// numbers one by one and loading them together, which is a store-forwarding stall.
AB_INLINE duo duo_from(abut_vec v) {
#if AB_HAS_X86 && defined(__GNUC__) && !defined(AB_DUO_PLAIN)
    __asm__("" : "+x"(v.x), "+x"(v.y));
#endif
    return duo_of(v.x, v.y);
}

AB_INLINE duo duo_scale(duo a, double s) { return duo_mul(a, duo_all(s)); }
AB_INLINE duo duo_neg(duo a) { return duo_sub(duo_all(0), a); }

// Each of these four reduces a duo to one number, and returns that number in both halves.
AB_INLINE duo duo_sum(duo a) { return duo_add(a, duo_swap(a)); }
AB_INLINE duo duo_largest(duo a) { return duo_max(a, duo_swap(a)); }
AB_INLINE duo duo_smallest(duo a) { return duo_min(a, duo_swap(a)); }
AB_INLINE duo duo_dot(duo a, duo b) { return duo_sum(duo_mul(a, b)); }

// a * p + b * q
AB_INLINE duo duo_blend(duo a, duo p, duo b, duo q) {
    return duo_add(duo_mul(a, p), duo_mul(b, q));
}

#endif
