#include "narrow/kernels.h"

#if AB_HAS_WASM
#define AB_LANES_WASM
#define KERNELS ab_kernels_wasm
#include "narrow/kernels_body.h"
#endif
