// Moves items, updates pairs and searches regions in random order, as a world does, and compares
// every answer with brute force.
#include "broad/pair_sink.h"
#include "broad/region_search.h"
#include "common/counting_allocator.h"
#include "scenes.h"

enum { MOST = 9000 };

typedef struct model {
    abut_broad broad;
    allocation_count memory;
    rng random;
    scene style;
    double side, offset;
    uint32_t count;
    abut_bounds bounds[MOST];
    bool moved[MOST];
} model;

static model *model_create(uint64_t seed, abut_broad_kind kind, uint32_t most) {
    model *made = calloc(1, sizeof *made);
    if (!made) {
        abort();
    }
    made->broad.desc =
        (abut_broad_desc){.kind = kind, .allocator = counting_allocator(&made->memory)};
    made->random = (rng){seed};
    made->style = (scene)(seed % SCENE_COUNT);
    made->side = sqrt(most);
    made->offset = seed % 5 == 4 ? -3e12 : 0;
    return made;
}

static void model_destroy(model *m) {
    ab_broad_free(&m->broad);
    assert_int_equal(m->memory.live_bytes, 0);
    free(m);
}

static abut_bounds some_bounds(model *m) {
    return bounds_moved(random_bounds(&m->random, m->style, m->side), V(m->offset, 0));
}

static void change(model *m, uint32_t item) {
    m->bounds[item] = random_int(&m->random, 0, 19) ? some_bounds(m) : bounds_empty();
    m->moved[item] = true;
    broad_mark_moved(&m->broad, item);
}

static void add(model *m, uint32_t count) {
    while (count-- > 0 && ab_broad_reserve(&m->broad, m->count + 1)) {
        change(m, m->count++);
    }
}

static void change_some(model *m, int count) {
    while (count-- > 0 && m->count > 0) {
        change(m, (uint32_t)random_int(&m->random, 0, (int)m->count - 1));
    }
}

static void replace_all(model *m) {
    m->count -= m->count / 16;
    for (uint32_t i = 0; i < m->count; i++) {
        m->bounds[i] = some_bounds(m);
    }
    memset(m->moved, 0, sizeof m->moved);
    ab_broad_reset(&m->broad);
}

// The pairs are right if they are sorted, each really overlaps and has a moved item, and there are
// as many as brute force finds.
static void check_find(model *m) {
    size_t wanted = 0, moved = 0;
    for (uint32_t a = 0; a < m->count; a++) {
        assert_true(broad_has_moved(&m->broad, a) == m->moved[a]);
        moved += m->moved[a];
        for (uint32_t b = 0; m->moved[a] && b < m->count; b++) {
            wanted +=
                bounds_meet_branchless(&m->bounds[a], &m->bounds[b]) && (b > a || !m->moved[b]);
        }
    }
    assert_int_equal(m->broad.moved_count, moved);
    if (wanted > 0 && m->memory.fail_at == 0 && random_int(&m->random, 0, 3) == 0) {
        assert_int_equal(ab_broad_find_moved(&m->broad, m->bounds, m->count, wanted - 1),
                         ABUT_OVER_LIMIT);
    }
    abut_status status = ab_broad_find_moved(&m->broad, m->bounds, m->count, wanted);
    if (status == ABUT_OUT_OF_MEMORY) {
        assert_int_equal(m->memory.calls, m->memory.fail_at);
        return;
    }
    assert_ok(status);
    assert_int_equal(m->broad.pairs.count, wanted);
    const abut_pair *pairs = m->broad.pairs.items;
    uint64_t last = 0;
    for (size_t i = 0; i < wanted; i++) {
        uint32_t a = pairs[i].a, b = pairs[i].b;
        uint64_t rank = (uint64_t)a << 32 | b;
        if (rank <= last || a >= b || b >= m->count || !(m->moved[a] || m->moved[b]) ||
            !bounds_meet(m->bounds[a], m->bounds[b])) {
            fail_msg("pair %zu is %u and %u", i, a, b);
        }
        last = rank;
    }
    ab_broad_clear_moved(&m->broad);
    memset(m->moved, 0, sizeof m->moved);
}

typedef struct probe {
    const model *model;
    ab_reach reach;
    abut_bounds box;
    bool shrinks;
    uint32_t faults;
    uint8_t visits[MOST];
} probe;

static bool note_visit(void *context, uint32_t item) {
    probe *p = context;
    double time = sweep_entry_time(p->box, p->reach.delta, &p->reach, p->model->bounds[item]);
    p->faults += p->visits[item]++ > 0 || time == INFINITY;
    if (p->shrinks) {
        p->reach.limit = time;
        p->reach.margin /= 2;
    }
    return true;
}

static bool stop_at_once(void *context, uint32_t item) {
    (void)item;
    ++*(uint32_t *)context;
    return false;
}

// How many items a random search gets wrong. It asserts nothing, so that any thread may call it.
static uint32_t search_faults(const model *m, rng *random) {
    probe p = {.model = m, .shrinks = random_int(random, 0, 2) == 0};
    p.box = bounds_moved(random_bounds(random, m->style, m->side), V(m->offset, 0));
    p.box.max = random_int(random, 0, 1) ? p.box.max : p.box.min;
    if (random_int(random, 0, 2)) {
        // Aim at an item's corner, so that rounding decides whether it is hit.
        abut_bounds aim = m->bounds[random_int(random, 0, m->count ? (int)m->count - 1 : 0)];
        p.reach.delta = aim.min.x <= aim.max.x ? vec_sub(aim.min, p.box.max) : V(0, 1);
        p.reach.limit = random_int(random, 0, 3) ? 1 : INFINITY;
    }
    p.reach.margin = random_int(random, 0, 2) ? 0 : random_int(random, 1, 9);
    ab_region region = {p.box, &p.reach};
    p.faults += !ab_broad_search(&m->broad, m->bounds, m->count, &region, note_visit, &p);
    bool any = false;
    for (uint32_t i = 0; i < m->count; i++) {
        bool present = m->bounds[i].min.x <= m->bounds[i].max.x;
        bool wanted = present && region_meets(&region, m->bounds[i]);
        p.faults += p.visits[i] ? !present : wanted;
        any |= wanted;
    }
    uint32_t calls = 0;
    bool finished = ab_broad_search(&m->broad, m->bounds, m->count, &region, stop_at_once, &calls);
    return p.faults + (finished == any) + (calls != any);
}

static void run_sequence(model *m, uint32_t most, int steps) {
    add(m, most / 2);
    for (int step = 0; step < steps; step++) {
        int action = random_int(&m->random, 0, 39);
        if (action == 0) {
            replace_all(m);
        } else if (action == 1) {
            change_some(m, (int)most / 4);
        } else if (action < 4) {
            add(m, (most - m->count) / 4);
        } else if (action < 20) {
            change_some(m, random_int(&m->random, 1, action < 8 ? (int)most / 16 + 1 : 20));
        } else if (action < 28) {
            check_find(m);
        } else {
            size_t calls = m->memory.calls;
            for (int i = 0; i < 5; i++) {
                assert_int_equal(search_faults(m, &m->random), 0);
            }
            assert_int_equal(m->memory.calls, calls);
        }
    }
}

TEST(random_sequences_agree_with_brute_force) {
    abut_tasks tasks;
    assert_ok(abut_tasks_create(&tasks, 3, NULL, NULL));
    for (size_t i = 0; i < case_count(72); i++) {
        uint32_t most = i % 32 == 0 ? MOST : 1200;
        model *m = model_create(i, (abut_broad_kind)(i % 4), most);
        m->broad.desc.tasks = i % 7 < 2 ? tasks : (abut_tasks){0};
        run_sequence(m, i % 11 == 10 ? 40 : most, 100);
        model_destroy(m);
    }
    abut_tasks_destroy(&tasks);
}

TEST(each_allocation_may_fail) {
    for (int kind = ABUT_BROAD_AUTO; kind <= ABUT_BROAD_TREE; kind++) {
        size_t fail_at = 0;
        for (bool reached = true; reached;) {
            model *m = model_create(STACKED, (abut_broad_kind)kind, 200);
            m->memory.fail_at = ++fail_at;
            run_sequence(m, 200, 40);
            reached = m->memory.calls >= fail_at;
            model_destroy(m);
        }
        assert_true(fail_at > 10);
    }
}

typedef struct shared_search {
    const model *model;
    _Atomic uint32_t faults;
} shared_search;

static void search_task(void *data, uint32_t index) {
    shared_search *shared = data;
    shared->faults += search_faults(shared->model, &(rng){index});
}

TEST(many_threads_may_search_just_after_changes) {
    abut_tasks tasks;
    assert_ok(abut_tasks_create(&tasks, 4, NULL, NULL));
    model *m = model_create(SIMILAR, ABUT_BROAD_AUTO, MOST);
    add(m, MOST);
    for (size_t i = 0; i < case_count(30); i++) {
        shared_search shared = {m, 0};
        tasks.run(tasks.context, search_task, &shared, 24);
        assert_int_equal(shared.faults, 0);
        change_some(m, i % 3 ? 300 : MOST);
    }
    model_destroy(m);
    abut_tasks_destroy(&tasks);
}

TEST(only_long_thin_items_close_together_drive_it_from_the_grid) {
    static const scene styles[] = {SIMILAR, MIXED, FEW_GIANTS, CLUSTERS, LATTICE, STACKED};
    for (size_t i = 0; i < COUNT(styles); i++) {
        model *m = model_create(styles[i], ABUT_BROAD_AUTO, MOST);
        m->offset = 0;
        add(m, MOST);
        assert_ok(ab_broad_find(&m->broad, m->bounds, m->count, AB_MOST_PAIRS));
        assert_int_equal(m->broad.updates_without_grid > 0, styles[i] == STACKED);
        model_destroy(m);
    }
}

TEST(cells_are_widened_for_scattered_items_but_not_for_clusters) {
    enum { ITEMS = 2000 };
    for (int clustered = 0; clustered < 2; clustered++) {
        model *m = model_create(MIXED, ABUT_BROAD_AUTO, ITEMS);
        add(m, ITEMS);
        for (int find = 0; find < 3; find++) {
            for (uint32_t i = 0; i < ITEMS; i++) {
                change(m, i);
                m->bounds[i] = bounds_moved(m->bounds[i], V(i % 3 * 1e9 * clustered, 0));
            }
            check_find(m);
        }
        assert_int_equal(m->broad.grid.widened, !clustered);
        model_destroy(m);
    }
}

TEST(items_that_keep_moving_leave_the_tree_of_still_ones_alone) {
    model *m = model_create(SIMILAR, ABUT_BROAD_AUTO, MOST);
    add(m, MOST);
    ab_broad_clear_moved(&m->broad);
    assert_ok(ab_broad_find_moved(&m->broad, m->bounds, m->count, 0));
    uint32_t still = m->broad.forest.trees[0].count;
    assert_in_range(still, MOST * 9 / 10, MOST);
    for (int frame = 0; frame < 50; frame++) {
        for (uint32_t i = 0; i < MOST; i += 30) {
            change(m, i);
        }
        assert_ok(ab_broad_find_moved(&m->broad, m->bounds, m->count, AB_MOST_PAIRS));
        ab_broad_clear_moved(&m->broad);
        assert_false(tree_holds(&m->broad.forest, 0, 0));
        assert_int_equal(m->broad.forest.trees[0].count, still);
    }
    model_destroy(m);
}

TEST(the_portable_node_test_matches_the_vector_one) {
    rng random = {5};
    for (size_t i = 0; i < case_count(20000); i++) {
        scene style = (scene)(i % SCENE_COUNT);
        ab_node node = node_around(random_bounds(&random, style, 1));
        for (int j = 0; j < 4 * AB_TREE_FAN; j++) {
            node.sides[j % 4][j / 4] = (uint8_t)random_bits(&random);
        }
        const ab_node *made = &node;
        abut_bounds area = bounds_grown(random_bounds(&random, style, 1), i % 50 ? 0 : INFINITY);
        assert_int_equal(node_cells_portably(&node, &area), node_cells(&node, &area));
        assert_int_equal(sides_met_portably(made, made->sides, &area), children_met(&node, &area));
    }
}

// Moves every `stride`th item by a fraction of its size, each in a direction of its own.
static void drift(model *m, uint32_t stride, double share, int pause_odds) {
    for (uint32_t item = 0; item < m->count; item += stride) {
        abut_bounds now = m->bounds[item];
        if (item_is_present(m->bounds, m->count, item) &&
            random_int(&m->random, 1, pause_odds) > 1) {
            abut_vec size = vec_sub(now.max, now.min);
            double step = share * lesser(size.x, size.y);
            m->bounds[item] = bounds_moved(now, vec_scale(abut_turn(item), step));
            m->moved[item] = true;
            broad_mark_moved(&m->broad, item);
        }
    }
}

static void the_pair_cache_agrees_with_brute_force_whatever_else_happens(void **state) {
    (void)state;
    enum { COUNT = 2500, STEPS = 80 };
    uint32_t cached = 0, with_escaped = 0, steps = 0;
    for (uint64_t seed = 0; seed < (uint64_t)2 * SCENE_COUNT; seed++) {
        model *m = model_create(seed, ABUT_BROAD_AUTO, COUNT);
        m->side *= seed < SCENE_COUNT ? 1.5 : 4;
        add(m, COUNT);
        for (int step = 0; step < STEPS; step++, steps++) {
            m->broad.pair_cache.updates_to_skip =
                0; // Use the pair cache even where it would not pay.
            drift(m, 40, step % 50 < 30 ? 0.1 : -0.15, 8);
            int event = random_int(&m->random, 0, 199);
            change_some(m, event < 60 ? 1 : event == 60 ? COUNT / 4 : 0);
            add(m, event == 61 ? 300 : event > 180);
            if (event == 62) {
                replace_all(m);
            }
            if (event % 4 == 0) {
                assert_int_equal(search_faults(m, &m->random), 0);
            }
            check_find(m);
            cached += m->broad.pair_cache.pairs != NULL;
            with_escaped += m->broad.pair_cache.escaped_count > 0;
        }
        model_destroy(m);
    }
    assert_true(cached > steps / 3 && with_escaped > steps / 4);
}

static model *settled_model(uint32_t count) {
    model *m = model_create(0, ABUT_BROAD_AUTO, count);
    add(m, count);
    check_find(m);
    return m;
}

static void steadily_moving_items_seldom_search_and_never_allocate(void **state) {
    (void)state;
    enum { STEPS = 100 };
    model *m = settled_model(4000);
    allocation_count before = m->memory;
    uint32_t searches = 0, moves = 0;
    for (int step = 0; step < STEPS; step++) {
        drift(m, 50, 0.1, INT32_MAX);
        uint32_t moved = m->broad.moved_count;
        assert_ok(ab_broad_find_moved(&m->broad, m->bounds, m->count, AB_MOST_PAIRS));
        ab_broad_clear_moved(&m->broad);
        const ab_pair_cache *cache = &m->broad.pair_cache;
        searches += cache->age == 0 ? moved : cache->escaped_count;
        moves += moved;
    }
    assert_true(searches < moves / 8);
    assert_int_equal(m->memory.calls, before.calls);
    model_destroy(m);
}

static void a_cache_that_does_not_pay_or_fit_is_dropped(void **state) {
    (void)state;
    for (int piled = 0; piled < 2; piled++) {
        model *m = settled_model(2000);
        for (uint32_t item = 0; piled && item < m->count; item += 40) {
            m->bounds[item] = (abut_bounds){{0, 0}, {9, 9}};
        }
        for (int step = 0; step < 6; step++) {
            drift(m, 40, piled ? 0.01 : 20, INT32_MAX);
            check_find(m);
        }
        assert_true(m->broad.pair_cache.updates_to_skip > 0 && !m->broad.pair_cache.pairs);
        model_destroy(m);
    }
}

static void tracked_items_and_their_neighbours_may_be_removed(void **state) {
    (void)state;
    model *m = settled_model(2000);
    uint32_t cached = 0;
    for (int step = 0; step < 90; step++) {
        drift(m, 40, 0.05, INT32_MAX);
        broad_mark_moved(&m->broad, m->count - 1);
        m->moved[m->count - 1] = true;
        m->count--;
        abut_status status = ab_broad_find_moved(&m->broad, m->bounds, m->count, AB_MOST_PAIRS);
        assert_ok(status);
        const abut_pair *pairs = m->broad.pairs.items;
        size_t wanted = 0;
        for (uint32_t a = 0; a < m->count; a += 40) {
            for (uint32_t b = 0; b < m->count; b++) {
                wanted +=
                    bounds_meet_branchless(&m->bounds[a], &m->bounds[b]) && (b > a || b % 40 != 0);
            }
        }
        assert_int_equal(m->broad.pairs.count, wanted);
        for (size_t i = 0; i < wanted; i++) {
            assert_true(pairs[i].b < m->count);
        }
        ab_broad_clear_moved(&m->broad);
        cached += m->broad.pair_cache.pairs != NULL;
    }
    assert_true(cached > 45);
    model_destroy(m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_sequences_agree_with_brute_force),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(many_threads_may_search_just_after_changes),
        cmocka_unit_test(only_long_thin_items_close_together_drive_it_from_the_grid),
        cmocka_unit_test(cells_are_widened_for_scattered_items_but_not_for_clusters),
        cmocka_unit_test(items_that_keep_moving_leave_the_tree_of_still_ones_alone),
        cmocka_unit_test(the_pair_cache_agrees_with_brute_force_whatever_else_happens),
        cmocka_unit_test(steadily_moving_items_seldom_search_and_never_allocate),
        cmocka_unit_test(a_cache_that_does_not_pay_or_fit_is_dropped),
        cmocka_unit_test(tracked_items_and_their_neighbours_may_be_removed),
        cmocka_unit_test(the_portable_node_test_matches_the_vector_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
