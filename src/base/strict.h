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
// No macro tells of -fassociative-math.
#pragma clang fp reassociate(off)
// Nor of -ffp-contract=fast, which overrules the first pragma. Operations that may trap are never
// fused, but are optimized less, so a build that passes -ffp-contract=off can say so.
#if (defined(__FMA__) || defined(__FMA4__)) && !defined(ABUT_CONTRACTION_IS_OFF)
#pragma clang fp exceptions(maytrap)
#endif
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
#else
#define AB_INLINE static inline
#define AB_NOINLINE
#endif

// To MinGW's GCC, `printf` means the old Windows one, which has no %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define AB_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define AB_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define AB_PRINTF(text, first)
#endif

#endif
