// The broad phase against brute force.
#include "broad/grid/quantized_bounds.h"
#include "common/counting_allocator.h"
#include "scenes.h"

#include <string.h>

enum { MOST = 3000 };

static size_t assert_brute_force(const abut_broad *broad, const abut_bounds *all, uint32_t count) {
    size_t found = 0;
    const abut_pair *pairs = abut_broad_pairs(broad, &found);
    size_t next = 0;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count; b++) {
            if (all[a].min.x > all[b].max.x || all[b].min.x > all[a].max.x ||
                all[a].min.y > all[b].max.y || all[b].min.y > all[a].max.y) {
                continue;
            }
            if (next == found || pairs[next].a != a || pairs[next].b != b) {
                fail_msg("pair %zu of %zu should be %u and %u", next, found, a, b);
            }
            next++;
        }
    }
    assert_int_equal(found, next);
    return found;
}

TEST(random_scenes_agree_with_brute_force) {
    static abut_bounds all[MOST];
    static const double offsets[] = {0, 0, -1e9, 9e14};
    static const double cell_sizes[] = {0, 0.01, 0, 5, 1e4};
    rng random = {1};
    abut_tasks tasks;
    assert_ok(abut_tasks_create(&tasks, 3, NULL, NULL));
    size_t total = 0;
    for (size_t i = 0; i < case_count(200); i++) {
        abut_broad *broad =
            abut_broad_create(&(abut_broad_desc){.kind = (abut_broad_kind)(i % 4),
                                                 .cell_size = cell_sizes[i % COUNT(cell_sizes)],
                                                 .tasks = i % 11 > 3 ? tasks : (abut_tasks){0}},
                              NULL);
        for (int round = 0; round < 2; round++) {
            uint32_t count = (uint32_t)random_int(&random, 0, i % 7 ? 300 : MOST);
            double offset = offsets[random_int(&random, 0, 3)];
            scene kind = (scene)(i % SCENE_COUNT);
            for (uint32_t j = 0; j < count; j++) {
                all[j] = random_bounds(&random, kind, sqrt(count));
                all[j].min.x += kind == EVERY_SCALE && j % 8 ? 0 : offset;
                all[j].max.x += kind == EVERY_SCALE && j % 8 ? 0 : offset;
            }
            assert_ok(abut_broad_update(broad, all, count, NULL));
            total += assert_brute_force(broad, all, count);
        }
        abut_broad_destroy(broad);
    }
    assert_true(total > 100000);
    abut_tasks_destroy(&tasks);
}

// The grid reuses its cell size from one update to the next, for as long as every item suits it.
TEST(one_item_may_change_at_any_update) {
    enum { ITEMS = 203, UPDATES = 40 };
    static const double sizes[] = {0, 0.2, 1.5, 2.02, 2.1, 2.4, 3, 50, 1e6};
    static const double offsets[] = {0, 0, 0, -7e7, 7e7, 3e12, -9e14};
    abut_bounds all[ITEMS];
    rng random = {3};
    for (size_t i = 0; i < case_count(63); i++) {
        abut_broad *broad = abut_broad_create(NULL, NULL);
        for (int update = 0; update < UPDATES; update++) {
            uint32_t count = (uint32_t)random_int(&random, ITEMS / 2, ITEMS);
            for (uint32_t j = 0; j < count; j++) {
                all[j] = random_bounds(&random, SIMILAR, 10);
            }
            if (update % 8 == 7) {
                double size = sizes[i % COUNT(sizes)], x = offsets[i % COUNT(offsets)];
                all[random_int(&random, 1, (int)count - 1)] = box(x, 0, size, size / 2);
                all[0] = box(x, 0, 1, 1);
            }
            assert_ok(abut_broad_update(broad, all, count, NULL));
            assert_true(assert_brute_force(broad, all, count) > 0);
        }
        abut_broad_destroy(broad);
    }
}

TEST(touching_counts_and_the_least_gap_does_not) {
    abut_bounds all[] = {box(0, 0, 1, 1), box(1, 1, 1, 1), box(nextafter(2, 3), 1, 1, 1)};
    abut_broad *broad = abut_broad_create(NULL, NULL);
    assert_ok(abut_broad_update(broad, all, 3, NULL));
    assert_int_equal(assert_brute_force(broad, all, 3), 1);
    assert_ok(abut_broad_update(broad, NULL, 0, NULL));
    assert_int_equal(assert_brute_force(broad, all, 0), 0);
    abut_broad_destroy(broad);
}

TEST(a_refused_update_keeps_the_last_pairs) {
    abut_bounds all[5] = {0};
    abut_error error;
    abut_broad *broad = abut_broad_create(&(abut_broad_desc){.max_pairs = 6}, NULL);
    assert_ok(abut_broad_update(broad, all, 4, NULL));
    assert_int_equal(abut_broad_update(broad, all, 5, &error), ABUT_OVER_LIMIT);
    assert_string_equal(error.message, "more than 6 pairs of bounds meet: raise max_pairs");
    all[4].max.y = NAN;
    assert_int_equal(abut_broad_update(broad, all, 5, &error), ABUT_NOT_FINITE);
    assert_non_null(strstr(error.message, "bounds[4]"));
    all[4].max.y = -1;
    assert_int_equal(abut_broad_update(broad, all, 5, NULL), ABUT_NEGATIVE_SIZE);
    all[4].max.y = 2e15;
    assert_int_equal(abut_broad_update(broad, all, 5, NULL), ABUT_OUT_OF_RANGE);
    assert_int_equal(abut_broad_update(broad, NULL, 5, NULL), ABUT_BAD_ARGUMENT);
    assert_int_equal(assert_brute_force(broad, all, 4), 6);
    abut_broad_destroy(broad);
    assert_null(abut_broad_create(&(abut_broad_desc){.cell_size = -1}, &error));
    assert_non_null(strstr(error.message, "cell_size"));
    assert_null(abut_broad_create(&(abut_broad_desc){.kind = (abut_broad_kind)4}, &error));
    assert_non_null(strstr(error.message, "kind"));
    assert_null(abut_broad_create(&(abut_broad_desc){.tasks.threads = 2}, &error));
    assert_non_null(strstr(error.message, "tasks"));
}

// With this many items, the cell sort and the pair sort run on several threads too.
TEST(tasks_find_the_same_pairs_among_very_many) {
    enum { MANY = 50000 };
    static abut_bounds all[MANY];
    static const scene scenes[] = {SIMILAR, FEW_GIANTS, LATTICE};
    rng random = {9};
    for (uint32_t round = 0; round < COUNT(scenes); round++) {
        abut_broad_desc desc = {.kind = ABUT_BROAD_GRID};
        assert_ok(abut_tasks_create(&desc.tasks, 2 + round, NULL, NULL));
        abut_broad *shared = abut_broad_create(&desc, NULL);
        abut_broad *alone = abut_broad_create(&(abut_broad_desc){.kind = ABUT_BROAD_TREE}, NULL);
        for (size_t i = 0; i < MANY; i++) {
            all[i] = random_bounds(&random, scenes[round], 300);
        }
        assert_ok(abut_broad_update(shared, all, MANY, NULL));
        assert_ok(abut_broad_update(alone, all, MANY, NULL));
        size_t count = 0, wanted = 0;
        const abut_pair *got = abut_broad_pairs(shared, &count);
        const abut_pair *want = abut_broad_pairs(alone, &wanted);
        assert_int_equal(count, wanted);
        assert_memory_equal(got, want, count * sizeof *got);
        abut_broad_destroy(shared);
        abut_broad_destroy(alone);
        abut_tasks_destroy(&desc.tasks);
    }
}

TEST(each_allocation_may_fail) {
    abut_bounds all[200] = {0};
    for (size_t fail = 1;; fail++) {
        allocation_count count = {0};
        abut_broad *broad =
            abut_broad_create(&(abut_broad_desc){.allocator = counting_allocator(&count)}, NULL);
        assert_ok(abut_broad_update(broad, all, 3, NULL));
        count.fail_at = count.calls + fail;
        abut_status status = abut_broad_update(broad, all, COUNT(all), NULL);
        assert_int_equal(status, count.calls < count.fail_at ? ABUT_OK : ABUT_OUT_OF_MEMORY);
        assert_brute_force(broad, all, status == ABUT_OK ? COUNT(all) : 3);
        abut_broad_destroy(broad);
        assert_int_equal(count.live_bytes, 0);
        if (status == ABUT_OK) {
            assert_true(fail > 1);
            break;
        }
    }
}

static void assert_query(const abut_broad *broad, const abut_bounds *all, uint32_t count,
                         abut_bounds area) {
    uint32_t indices[5];
    abut_listed listed = abut_broad_query(broad, area, indices, COUNT(indices));
    assert_ok(listed.status);
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].min.x <= area.max.x && area.min.x <= all[i].max.x &&
            all[i].min.y <= area.max.y && area.min.y <= all[i].max.y && total++ < COUNT(indices)) {
            assert_int_equal(indices[total - 1], i);
        }
    }
    assert_int_equal(listed.count, total < COUNT(indices) ? total : COUNT(indices));
    assert_int_equal(listed.count + listed.dropped, total);
}

// Returns whether the allocation that was to fail was reached.
static bool run_updates(uint64_t seed, abut_broad_kind kind, size_t fail_at) {
    enum { ITEMS = 200 };
    abut_bounds next[ITEMS], kept[ITEMS];
    rng random = {seed};
    scene style = (scene)(seed % SCENE_COUNT);
    allocation_count memory = {0};
    abut_broad *broad = abut_broad_create(
        &(abut_broad_desc){.kind = kind, .allocator = counting_allocator(&memory)}, NULL);
    memory.fail_at = fail_at;
    uint32_t count = ITEMS / 2, kept_count = 0;
    for (uint32_t i = 0; i < ITEMS; i++) {
        next[i] = random_bounds(&random, style, 8);
    }
    for (int update = 0; update < 12; update++) {
        count += (uint32_t)random_int(&random, -5, 8);
        for (int changes = random_int(&random, 0, update % 5 ? 6 : 60); changes > 0; changes--) {
            next[random_int(&random, 0, ITEMS - 1)] = random_bounds(&random, style, 8);
        }
        size_t before = memory.calls;
        abut_status status = abut_broad_update(broad, next, count, NULL);
        bool failed = before < fail_at && fail_at <= memory.calls;
        assert_int_equal(status, failed ? ABUT_OUT_OF_MEMORY : ABUT_OK);
        if (!failed) {
            memcpy(kept, next, sizeof kept);
            kept_count = count;
        }
        assert_brute_force(broad, kept, kept_count);
        for (int i = 0; i < 10; i++) {
            assert_query(broad, kept, kept_count, next[random_int(&random, 0, ITEMS - 1)]);
        }
    }
    abut_broad_destroy(broad);
    assert_int_equal(memory.live_bytes, 0);
    return memory.calls >= fail_at;
}

TEST(updates_that_change_little_agree_with_brute_force_whichever_allocation_fails) {
    for (size_t i = 0; i < case_count(36); i++) {
        size_t fail_at = 2;
        while (run_updates(i, (abut_broad_kind)(i % 4), fail_at)) {
            fail_at++;
        }
        assert_true(fail_at > 8);
    }
}

TEST(pairs_that_stay_count_to_the_limit) {
    abut_bounds all[64];
    for (int i = 0; i < 64; i++) {
        all[i] = box(i < 4 ? 0 : 2 * i, 0, 1, 1);
    }
    abut_broad *broad = abut_broad_create(&(abut_broad_desc){.max_pairs = 6}, NULL);
    assert_ok(abut_broad_update(broad, all, 64, NULL));
    abut_bounds was = all[10];
    all[10] = all[11];
    assert_int_equal(abut_broad_update(broad, all, 64, NULL), ABUT_OVER_LIMIT);
    all[10] = was;
    assert_int_equal(assert_brute_force(broad, all, 64), 6);
    assert_query(broad, all, 64, was);
    assert_int_equal(abut_broad_query(broad, box(0, 0, 1, 1), NULL, 0).dropped, 4);
    assert_int_equal(abut_broad_query(broad, was, NULL, 1).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_broad_query(NULL, was, NULL, 0).status, ABUT_BAD_ARGUMENT);
    assert_int_equal(abut_broad_query(broad, box(0, 0, -1, 1), NULL, 0).status, ABUT_NEGATIVE_SIZE);
    assert_int_equal(abut_broad_query(broad, box(NAN, 0, 1, 1), NULL, 0).status, ABUT_NOT_FINITE);
    abut_broad_destroy(broad);
}

TEST(the_portable_test_of_packed_bounds_matches_the_vector_one) {
    rng random = {2};
    for (size_t i = 0; i < case_count(20000); i++) {
        ab_packed_bounds packed[AB_PACKED_LANES];
        for (int j = 0; j < AB_PACKED_LANES; j++) {
            packed[j] = random_bits(&random);
        }
        uint64_t probe = i % 2 ? random_bits(&random) : packed[i % AB_PACKED_LANES];
        assert_int_equal(packed_overlaps_portably(packed, probe), packed_overlaps(packed, probe));
#if AB_HAS_X86
        if (simd_best() == ABUT_SIMD_AVX2) {
            assert_int_equal(packed_overlaps_avx2(packed, probe), packed_overlaps(packed, probe));
        }
#endif
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_agree_with_brute_force),
        cmocka_unit_test(one_item_may_change_at_any_update),
        cmocka_unit_test(touching_counts_and_the_least_gap_does_not),
        cmocka_unit_test(a_refused_update_keeps_the_last_pairs),
        cmocka_unit_test(tasks_find_the_same_pairs_among_very_many),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(
            updates_that_change_little_agree_with_brute_force_whichever_allocation_fails),
        cmocka_unit_test(pairs_that_stay_count_to_the_limit),
        cmocka_unit_test(the_portable_test_of_packed_bounds_matches_the_vector_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
