// The pairs operation: every overlapping pair in a list of shapes. The broad phase finds the pairs
// whose bounds meet, and each of those gets an exact overlap test.
#include "cli/query/operation.h"

#include <abut/broad.h>
#include <abut/narrow.h>
#include <stdlib.h>

// The most pairs whose bounds may meet. It refuses a heap of shapes in one place before their pairs
// fill the memory.
enum { MAX_CANDIDATES = 1 << 24 };

static bool find_candidates(field list, const shape_list *all, abut_broad *broad) {
    abut_bounds *bounds = allocate_for(list, all->count, sizeof *bounds);
    if (!bounds) {
        return false;
    }
    for (size_t i = 0; i < all->count; i++) {
        bounds[i] = abut_shape_bounds(&all->shapes[i], all->poses[i]);
    }
    abut_error error = {0};
    abut_status status = abut_broad_update(broad, bounds, all->count, &error);
    free(bounds);
    if (status == ABUT_OVER_LIMIT) {
        refuse(list, "more pairs of bounds meet than the limit of %d", MAX_CANDIDATES);
        return false;
    }
    return check_status(list, status, &error);
}

static bool write_overlapping(field list, const shape_list *all, const abut_broad *broad,
                              answer_writer *out) {
    size_t count = 0;
    const abut_pair *pairs = abut_broad_pairs(broad, &count);
    bool *hits = allocate_for(list, count, sizeof *hits);
    bool good = hits != NULL;
    for (size_t i = 0; good && i < count; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        abut_verdict verdict =
            abut_overlap(&all->shapes[a], all->poses[a], &all->shapes[b], all->poses[b]);
        hits[i] = verdict.hit;
        good = check_status(field_item(&list, a), verdict.status, NULL);
    }
    if (good) {
        open_list(out, "pairs");
        for (size_t i = 0; i < count; i++) {
            if (hits[i]) {
                write_vec(out, NULL, (abut_vec){pairs[i].a, pairs[i].b});
            }
        }
        close_list(out);
    }
    free(hits);
    return good;
}

static bool answer_pairs(const request *asked, answer_writer *out) {
    field list = field_member(&asked->fields, "shapes");
    abut_error error = {0};
    abut_broad *broad = abut_broad_create(&(abut_broad_desc){.max_pairs = MAX_CANDIDATES}, &error);
    if (!broad) {
        return check_status(list, error.status, &error);
    }
    shape_list all;
    bool good = field_shapes(list, &all) && find_candidates(list, &all, broad) &&
                write_overlapping(list, &all, broad, out);
    shape_list_release(&all);
    abut_broad_destroy(broad);
    return good;
}

const operation pairs_operation = {"pairs", KEYS("op", "shapes"), answer_pairs};
