// The public calls that report and name the SIMD widths.
#include "base/simd/widths.h"

abut_simd abut_simd_best(void) { return simd_best(); }

bool abut_simd_available(abut_simd simd) {
    return simd == ABUT_SIMD_AUTO || simd == ABUT_SIMD_SCALAR || simd == simd_best() ||
           (simd == ABUT_SIMD_SSE2 && AB_HAS_X86);
}

const char *abut_simd_name(abut_simd simd) {
    static const char *const names[] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm"};
    return (size_t)simd < sizeof names / sizeof *names ? names[simd] : NULL;
}
