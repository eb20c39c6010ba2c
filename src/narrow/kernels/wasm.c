// The kernels for WebAssembly SIMD: ab_kernels_wasm. See one_width.h.
#include "narrow/kernels/per_width_names.h"

#if AB_HAS_WASM

#undef AB_PER_WIDTH
#define AB_PER_WIDTH(name) name##_wasm
#include "base/simd/quad_wasm.h"

#include "base/simd/lanes_from_quads.h"
#include "base/simd/wide_wasm.h"
#include "narrow/kernels/one_width.h"

#endif
