// Many pairs in one call.
#include "narrow/pair.h"

static abut_status begin(const abut_shape_pair *pairs, size_t count, const void *results,
                         const abut_batch_desc *desc, const ab_kernels **kernels) {
    *kernels = ab_kernels_for(desc ? desc->simd : ABUT_SIMD_AUTO);
    if (count > 0 && (!pairs || !results)) {
        return ABUT_BAD_ARGUMENT;
    }
    return *kernels ? ABUT_OK : ABUT_UNSUPPORTED;
}

AB_INLINE abut_status check_item(const abut_shape_pair *pair) {
    return check_pair(pair->a, &pair->pose_a, pair->b, &pair->pose_b);
}

abut_status abut_overlap_batch(const abut_shape_pair *pairs, size_t count, abut_verdict *verdicts,
                               const abut_batch_desc *desc) {
    const ab_kernels *kernels = NULL;
    abut_status failure = begin(pairs, count, verdicts, desc, &kernels);
    if (failure != ABUT_OK) {
        return failure;
    }
    for (size_t i = 0; i < count; i++) {
        const abut_shape_pair *pair = &pairs[i];
        abut_status status = check_item(pair);
        verdicts[i] = status != ABUT_OK
                          ? (abut_verdict){.status = status}
                          : ab_overlap(kernels, pair->a, &pair->pose_a, pair->b, &pair->pose_b);
        failure = first_failure(failure, verdicts[i].status);
    }
    return failure;
}

abut_status abut_collide_batch(const abut_shape_pair *pairs, size_t count, abut_contact *contacts,
                               const abut_batch_desc *desc) {
    // Two points, which never overlap, stand in for a bad pair.
    static const abut_pose anywhere = {.mirror = false};
    const ab_kernels *kernels = NULL;
    abut_status failure = begin(pairs, count, contacts, desc, &kernels);
    if (failure != ABUT_OK) {
        return failure;
    }
    for (size_t first = 0; first < count; first += AB_BATCH) {
        uint32_t size = (uint32_t)(count - first < AB_BATCH ? count - first : AB_BATCH);
        ab_pair batch[AB_BATCH];
        abut_status statuses[AB_BATCH];
        for (uint32_t i = 0; i < size; i++) {
            const abut_shape_pair *pair = &pairs[first + i];
            statuses[i] = check_item(pair);
            batch[i] = statuses[i] == ABUT_OK
                           ? (ab_pair){pair->a, pair->b, &pair->pose_a, &pair->pose_b}
                           : (ab_pair){&ab_origin, &ab_origin, &anywhere, &anywhere};
            contacts[first + i].status = ABUT_OK;
        }
        abut_status in_batch = ABUT_OK; // Each contact has its own too, which is read in order.
        ab_picks hits =
            ab_collide_batch(kernels, batch, picks_below(size), contacts + first, &in_batch, NULL);
        for (uint32_t i = 0; i < size; i++) {
            abut_contact *contact = &contacts[first + i];
            abut_status status = first_failure(statuses[i], contact->status);
            if (!(hits >> i & 1)) {
                clear_contact(contact);
            }
            contact->status = status;
            failure = first_failure(failure, status);
        }
    }
    return failure;
}
