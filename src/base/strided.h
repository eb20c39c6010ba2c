// Reading, writing and checking vectors that lie in a game's own array of structs, `stride` bytes
// apart. The game's structs may be packed, so the vectors are copied with memcpy() and need not be
// aligned.
#ifndef ABUT_BASE_STRIDED_H
#define ABUT_BASE_STRIDED_H

#include "base/error.h"
#include "base/simd/duo.h"

#include <string.h>

// The vector that is `offset` bytes after `vectors`.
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

// A quick, conservative check. True means that every coordinate is finite and in range. False can
// also mean that the coordinates are merely large.
bool ab_surely_in_range(const abut_vec *vectors, size_t stride, size_t count);

// Checks the pointer and the stride, but not the vectors. `name` names the argument in the message.
abut_status ab_check_stride(const char *name, const abut_vec *vectors, size_t stride, size_t count,
                            abut_error *error);

// Checks the pointer, the stride and every vector. The message gives the index of a bad vector.
abut_status ab_check_vectors(const char *name, const abut_vec *vectors, size_t stride, size_t count,
                             abut_error *error);

#endif
