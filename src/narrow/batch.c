// abut_overlap_batch() and abut_collide_batch(). Overlaps are answered one by one. Contacts go to
// the batch kernels (kernels/batch.h), and the pairs that those leave undecided go to ab_collide().
#include "narrow/kernels/batch.h"
#include "narrow/check_pair.h"
#include "narrow/contact.h"
#include "narrow/overlap.h"

static abut_status check_batch_call(const abut_shape_pair *pairs, size_t count, const void *results,
                                    const abut_batch_desc *desc, const ab_kernels **kernels) {
    *kernels = ab_kernels_for(desc ? desc->simd : ABUT_SIMD_AUTO);
    if (count > 0 && (!pairs || !results)) {
        return ABUT_BAD_ARGUMENT;
    }
    return *kernels ? ABUT_OK : ABUT_UNSUPPORTED;
}

AB_INLINE abut_status check_batch_pair(const abut_shape_pair *pair) {
    return check_pair(pair->a, &pair->pose_a, pair->b, &pair->pose_b);
}

abut_status abut_overlap_batch(const abut_shape_pair *pairs, size_t count, abut_verdict *verdicts,
                               const abut_batch_desc *desc) {
    const ab_kernels *kernels = NULL;
    abut_status failure = check_batch_call(pairs, count, verdicts, desc, &kernels);
    if (failure != ABUT_OK) {
        return failure;
    }
    for (size_t i = 0; i < count; i++) {
        const abut_shape_pair *pair = &pairs[i];
        abut_status status = check_batch_pair(pair);
        verdicts[i] = status != ABUT_OK
                          ? (abut_verdict){.status = status}
                          : ab_overlap(kernels, pair->a, &pair->pose_a, pair->b, &pair->pose_b);
        failure = first_failure(failure, verdicts[i].status);
    }
    return failure;
}

// This function is not inlined, so that its large ab_batch is off the stack again before
// ab_collide() runs for an undecided pair.
static AB_NOINLINE void run_batch_kernels(const ab_kernels *kernels, const abut_shape_pair *pairs,
                                          uint32_t count, ab_batch_results *results) {
    // This shape stands in for both shapes of an invalid pair, which the kernels then leave
    // undecided.
    static const abut_shape no_shape = {.kind = SHAPE_OTHER};
    ab_batch batch;
    batch.count = count;
    for (size_t i = 0; i < count; i++) {
        const abut_shape_pair *pair = &pairs[i];
        if (check_batch_pair(pair) != ABUT_OK) {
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
    abut_status failure = check_batch_call(pairs, count, contacts, desc, &kernels);
    if (failure != ABUT_OK) {
        return failure;
    }
    for (size_t first = 0; first < count; first += AB_BATCH) {
        uint32_t size = (uint32_t)(count - first < AB_BATCH ? count - first : AB_BATCH);
        ab_batch_results results;
        run_batch_kernels(kernels, pairs + first, size, &results);
        // List the pairs that are not known to be apart. The loop has no branch to mispredict.
        uint16_t listed[AB_BATCH];
        size_t listed_count = 0;
        for (size_t i = 0; i < size; i++) {
            clear_contact(&contacts[first + i]);
            listed[listed_count] = (uint16_t)i;
            listed_count += !batch_finds_apart(&results, i);
        }
        for (size_t k = 0; k < listed_count; k++) {
            // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): set just above.
            const abut_shape_pair *pair = &pairs[first + listed[k]];
            abut_contact *contact = &contacts[first + listed[k]];
            if (batch_depth(&results, listed[k]) > 0) {
                take_batch_contact(&results, listed[k], contact);
                continue;
            }
            contact->status = check_batch_pair(pair);
            if (contact->status == ABUT_OK) {
                ab_collide(kernels, pair->a, &pair->pose_a, pair->b, &pair->pose_b, contact);
            }
            failure = first_failure(failure, contact->status);
        }
    }
    return failure;
}
