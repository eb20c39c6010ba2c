#include "narrow/kernels/kernels.h"

#if AB_HAS_NEON
#define AB_LANES_NEON
#define KERNELS ab_kernels_neon
#include "narrow/kernels/pair_queries.h"
#endif
