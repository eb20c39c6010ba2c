// Compiler settings that make floating-point results the same on every machine, and macros for
// function attributes. Every core source file includes this header first. Users bring their own
// compiler flags, so the source itself must rule out fast-math, fused multiply-add and x87
// precision, each of which would change the bits of a result.
#ifndef ABUT_BASE_STRICT_H
#define ABUT_BASE_STRICT_H

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "Abut gives the same bits everywhere, so it cannot be built with fast-math"
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
// Clang defines no macro for -fassociative-math, so that flag is overruled and not refused.
#pragma clang fp reassociate(off)
// Clang's -ffp-contract=fast has no macro either, and overrules FP_CONTRACT OFF. Marking operations
// as able to trap stops them from being fused, but makes the code slower. A build that passes
// -ffp-contract=off can define ABUT_CONTRACTION_IS_OFF to avoid that cost.
#if (defined(__FMA__) || defined(__FMA4__)) && !defined(ABUT_CONTRACTION_IS_OFF)
#pragma clang fp exceptions(maytrap)
#endif
#elif defined(__GNUC__) && (defined(__FP_FAST_FMA) || defined(__FP_FAST_FMAF))
// GCC 12's straight-line (SLP) vectorizer fuses the multiplies and adds of a rotation even when
// contraction is off.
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

// AB_PRINTF has the compiler check a printf-style format. To MinGW's GCC, the `printf` style means
// the old Windows one, which has no %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define AB_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define AB_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define AB_PRINTF(text, first)
#endif

#endif
