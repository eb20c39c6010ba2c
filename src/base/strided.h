// Vectors in a game's own arrays.
#ifndef ABUT_BASE_STRIDED_H
#define ABUT_BASE_STRIDED_H

#include "base/error.h"
#include "base/simd/duo.h"

#include <string.h>

// A game's own structs may be packed, so a vector need not be aligned.
AB_INLINE abut_vec vec_at(const abut_vec *vectors, size_t offset) {
    abut_vec vector;
    memcpy(&vector, (const char *)vectors + offset, sizeof vector);
    return vector;
}

AB_INLINE duo duo_at(const abut_vec *vectors, size_t offset) {
    duo vector;
    memcpy(&vector, (const char *)vectors + offset, sizeof vector);
    return vector;
}

AB_INLINE void duo_put(abut_vec *vectors, size_t offset, duo vector) {
    memcpy((char *)vectors + offset, &vector, sizeof vector);
}

// A quick test that nearly all good vectors pass, and no bad ones.
bool ab_all_near(const abut_vec *vectors, size_t stride, size_t count);

// Checks the array and its stride, but not what it holds.
abut_status ab_check_stride(const char *name, const abut_vec *vectors, size_t stride, size_t count,
                            abut_error *error);

// Checks those and every vector.
abut_status ab_check_vectors(const char *name, const abut_vec *vectors, size_t stride, size_t count,
                             abut_error *error);

#endif
