#define AB_DUO_PLAIN
#include "narrow/kernels/kernels.h"

#define KERNELS ab_kernels_scalar
#include "narrow/kernels/pair_queries.h"
