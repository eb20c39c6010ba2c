#include "narrow/kernels/kernels.h"

#if AB_HAS_WASM
#define AB_LANES_WASM
#define KERNELS ab_kernels_wasm
#include "narrow/kernels/pair_queries.h"
#endif
