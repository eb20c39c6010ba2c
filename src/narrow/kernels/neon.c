// The kernels for NEON on AArch64: ab_kernels_neon. See one_width.h.
#include "narrow/kernels/per_width_names.h"

#if AB_HAS_NEON

#undef AB_PER_WIDTH
#define AB_PER_WIDTH(name) name##_neon
#include "base/simd/quad_neon.h"

#include "base/simd/lanes_from_quads.h"
#include "base/simd/wide_neon.h"
#include "narrow/kernels/one_width.h"

#endif
