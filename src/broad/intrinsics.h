// Includes the x86 intrinsics that the broad phase uses, and defines AB_BROAD_SSE2 where SSE2 needs
// no check at run time.
#ifndef ABUT_BROAD_INTRINSICS_H
#define ABUT_BROAD_INTRINSICS_H

#include "base/simd/widths.h"

#if AB_HAS_X86
#include <immintrin.h>
#endif

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(ABUT_NO_SIMD)
#define AB_BROAD_SSE2
#include <emmintrin.h>
#endif

#endif
