// Checks a whole array of vectors with one SIMD sum, and looks at each vector only if that fails.
#include "base/strided.h"

// Sums the absolute values of all coordinates. If any coordinate is NaN or too large, so is the
// sum.
bool ab_surely_in_range(const abut_vec *vectors, size_t stride, size_t count) {
    duo sum = duo_all(0);
    for (size_t i = 0; i + 1 < count; i += 2) {
        sum = duo_add(sum, duo_add(duo_abs(duo_at(vectors, i * stride)),
                                   duo_abs(duo_at(vectors, (i + 1) * stride))));
    }
    if (count % 2) {
        sum = duo_add(sum, duo_abs(duo_at(vectors, (count - 1) * stride)));
    }
    return duo_x(duo_sum(sum)) <= AB_MAX_COORDINATE;
}

abut_status ab_check_stride(const char *name, const abut_vec *vectors, size_t stride, size_t count,
                            abut_error *error) {
    if (count > 0 && !vectors) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, name);
    }
    if (stride < sizeof *vectors) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "stride: %u bytes is less than one abut_vec",
                       (unsigned)stride);
    }
    return ABUT_OK;
}

abut_status ab_check_vectors(const char *name, const abut_vec *vectors, size_t stride, size_t count,
                             abut_error *error) {
    abut_status status = ab_check_stride(name, vectors, stride, count, error);
    if (status != ABUT_OK || ab_surely_in_range(vectors, stride, count)) {
        return status;
    }
    for (size_t i = 0; i < count; i++) {
        status = check_vec(vec_at(vectors, i * stride));
        if (status != ABUT_OK) {
            return ab_blame_item(error, status, name, i);
        }
    }
    return ABUT_OK;
}
