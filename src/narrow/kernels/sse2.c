#include "narrow/kernels/kernels.h"

#if AB_HAS_X86
#define AB_LANES_SSE2
#define KERNELS ab_kernels_sse2
#include "narrow/kernels/pair_queries.h"
#endif
