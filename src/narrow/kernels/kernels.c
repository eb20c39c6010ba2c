// Checks a user's choice of SIMD width, and finds its kernels.
#include "narrow/kernels/kernels.h"

const ab_kernels *ab_kernels_for(abut_simd simd) {
    if (!abut_simd_available(simd)) {
        return NULL;
    }
    return kernels_of(simd == ABUT_SIMD_AUTO ? simd_best() : simd);
}
