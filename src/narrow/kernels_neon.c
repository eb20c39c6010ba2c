#include "narrow/kernels.h"

#if AB_HAS_NEON
#define AB_LANES_NEON
#define KERNELS ab_kernels_neon
#include "narrow/kernels_body.h"
#endif
