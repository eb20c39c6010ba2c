#include "narrow/kernels/kernels.h"

#if AB_HAS_X86
#define AB_LANES_AVX2
#define KERNELS ab_kernels_avx2
#include "narrow/kernels/pair_queries.h"
#endif
