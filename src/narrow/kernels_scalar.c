#define AB_DUO_PLAIN
#include "narrow/kernels.h"

#define KERNELS ab_kernels_scalar
#include "narrow/kernels_body.h"
