// The kernels in plain C, which every machine runs: ab_kernels_scalar. See one_width.h.
//
// AB_DUO_PLAIN makes their duos plain C too, so that the tests compare plain duos with SIMD ones.
// In the single file it has no effect, because duo.h comes earlier there.
#define AB_DUO_PLAIN
#include "narrow/kernels/per_width_names.h"

#undef AB_PER_WIDTH
#define AB_PER_WIDTH(name) name##_scalar
#include "base/simd/quad_scalar.h"

#include "base/simd/lanes_from_quads.h"
#include "base/simd/wide_scalar.h"
#include "narrow/kernels/one_width.h"
