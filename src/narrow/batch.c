// Many pairs in one call.
#include "narrow/kernels/batch.h"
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

// It has a frame of its own, which is gone before any single call needs the stack.
static AB_NOINLINE void collide_some(const ab_kernels *kernels, const abut_shape_pair *pairs,
                                     uint32_t count, ab_batch_results *results) {
    static const abut_shape no_shape = {.kind = SHAPE_OTHER}; // It leaves a bad pair undecided.
    ab_batch batch;
    batch.count = count;
    for (size_t i = 0; i < count; i++) {
        const abut_shape_pair *pair = &pairs[i];
        if (check_item(pair) != ABUT_OK) {
            batch.sides[2 * i] = batch.sides[2 * i + 1] = (ab_pair_side){&no_shape, NULL};
            continue;
        }
        batch.sides[2 * i] = (ab_pair_side){pair->a, &pair->pose_a};
        batch.sides[2 * i + 1] = (ab_pair_side){pair->b, &pair->pose_b};
    }
    ab_collide_batch(kernels, &batch, results);
}

abut_status abut_collide_batch(const abut_shape_pair *pairs, size_t count, abut_contact *contacts,
                               const abut_batch_desc *desc) {
    const ab_kernels *kernels = NULL;
    abut_status failure = begin(pairs, count, contacts, desc, &kernels);
    if (failure != ABUT_OK) {
        return failure;
    }
    for (size_t first = 0; first < count; first += AB_BATCH) {
        uint32_t size = (uint32_t)(count - first < AB_BATCH ? count - first : AB_BATCH);
        ab_batch_results results;
        collide_some(kernels, pairs + first, size, &results);
        uint16_t met[AB_BATCH];
        size_t met_count = 0;
        for (size_t i = 0; i < size; i++) {
            clear_contact(&contacts[first + i]);
            met[met_count] = (uint16_t)i;
            met_count += !batch_finds_apart(&results, i);
        }
        for (size_t k = 0; k < met_count; k++) {
            // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it was listed.
            const abut_shape_pair *pair = &pairs[first + met[k]];
            abut_contact *contact = &contacts[first + met[k]];
            if (batch_depth(&results, met[k]) > 0) {
                take_batch_contact(&results, met[k], contact);
                continue;
            }
            contact->status = check_item(pair);
            if (contact->status == ABUT_OK) {
                ab_collide(kernels, pair->a, &pair->pose_a, pair->b, &pair->pose_b, contact);
            }
            failure = first_failure(failure, contact->status);
        }
    }
    return failure;
}
