// Every core source file includes this first. Users bring their own compiler flags, so the source
// itself must rule out whatever would change the bits of a result.
#ifndef ABUT_BASE_STRICT_H
#define ABUT_BASE_STRICT_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "Abut gives the same bits everywhere, so it cannot be built with fast-math"
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__) && (defined(__FP_FAST_FMA) || defined(__FP_FAST_FMAF))
// GCC 12's straight-line vectorizer fuses a turn's products even when contraction is off.
#pragma GCC optimize("fp-contract=off", "no-tree-slp-vectorize")
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

#include <float.h>

#if FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "Abut needs floats and doubles rounded at each step: on 32-bit x86, use -msse2 -mfpmath=sse"
#endif

#if defined(__GNUC__)
#define AB_INLINE static inline __attribute__((always_inline))
#define AB_NOINLINE __attribute__((noinline))
#define AB_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define AB_INLINE static inline
#define AB_NOINLINE
#define AB_PRINTF(text, first)
#endif

#endif
