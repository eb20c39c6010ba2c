// Sorting pairs, against qsort().
#include "broad/pair_sort.h"
#include "common/random.h"
#include "support/check.h"

#include <stdlib.h>

static int compare_pairs(const void *one, const void *other) {
    const abut_pair *p = one, *q = other;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

// Indices from a narrow range differ only in the bits that the first passes skip.
TEST(pairs_are_sorted_however_they_cluster) {
    enum { MOST = 12000 };
    static abut_pair pairs[MOST], spare[MOST], wanted[MOST];
    abut_tasks tasks[2] = {{0}};
    abut_tasks_create(&tasks[1], 3, NULL, NULL);
    rng random = {1};
    for (int round = 0; round < 2000; round++) {
        int items = random_int(&random, 2, 1 << random_int(&random, 1, 30));
        int last_a = (items - 1) >> random_int(&random, 0, 30);
        int last_b = (items - 1) >> random_int(&random, 0, 12);
        size_t count = (size_t)random_int(&random, 1, round % 15 ? 700 : MOST);
        for (size_t i = 0; i < count; i++) {
            pairs[i].a = (uint32_t)random_int(&random, 0, last_a);
            pairs[i].b = (uint32_t)random_int(&random, 0, last_b);
            wanted[i] = pairs[i];
        }
        qsort(wanted, count, sizeof *wanted, compare_pairs);
        const abut_pair *sorted =
            ab_sort_pairs(pairs, spare, count, (uint32_t)items, &tasks[round % 2]);
        assert_memory_equal(sorted, wanted, count * sizeof *wanted);
    }
    abut_tasks_destroy(&tasks[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_sorted_however_they_cluster),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
