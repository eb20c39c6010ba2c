// The kernels for SSE2 and for AVX2: ab_kernels_sse2 and ab_kernels_avx2. See one_width.h.
#include "narrow/kernels/per_width_names.h"

#if AB_HAS_X86

#undef AB_PER_WIDTH
#define AB_PER_WIDTH(name) name##_sse2
#include "base/simd/quad_sse2.h"

#include "base/simd/lanes_from_quads.h"
#include "base/simd/wide_sse2.h"
#include "narrow/kernels/one_width.h"

#undef AB_PER_WIDTH
#define AB_PER_WIDTH(name) name##_avx2
#include "base/simd/lanes_avx2.h"
#include "base/simd/wide_avx2.h"
#include "narrow/kernels/one_width.h"

#endif
