// Random sequences of changes, steps and queries, against the model.
#include "model.h"

static const abut_broad_kind kinds[] = {ABUT_BROAD_AUTO, ABUT_BROAD_BRUTE_FORCE, ABUT_BROAD_GRID,
                                        ABUT_BROAD_TREE};

// Plays random turns, frees the model, and returns the hash of the world's answers.
static uint64_t play(model *m, int turns, bool with_queries) {
    for (int turn = 0; turn < turns; turn++) {
        model_change(m);
        while (one_in(m, 4)) {
            model_step(m);
        }
        if (with_queries && one_in(m, 2)) {
            model_query(m);
        }
    }
    uint64_t hash = m->hash;
    model_destroy(m);
    return hash;
}

TEST(every_broad_phase_agrees_with_the_model) {
    model_tally tally = {0};
    for (uint64_t seed = 0; seed < case_count(10); seed++) {
        uint64_t first = play(model_create(seed, kinds[0], 0, &tally), 240, true);
        for (size_t i = 1; i < COUNT(kinds); i++) {
            assert_int_equal(play(model_create(seed, kinds[i], 0, &tally), 240, true), first);
        }
    }
    const size_t cases[] = {tally.overlaps, tally.touches,      tally.sweeps,      tally.still,
                            tally.sensors,  tally.tile_touches, tally.tile_sweeps, tally.begins,
                            tally.ends,     tally.listed,       tally.dropped,     tally.hits,
                            tally.seams,    tally.plank_hits};
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_in_range(cases[i], 10 * COUNT(kinds), SIZE_MAX);
    }
}

// A call that fails is checked and then repeated, so each run must end like the run with no
// failure.
TEST(each_allocation_can_fail_and_change_nothing) {
    for (uint64_t seed = 0; seed < case_count(COUNT(kinds)); seed++) {
        abut_broad_kind kind = kinds[seed % COUNT(kinds)];
        model_tally tally = {0};
        model *clean = model_create(seed, kind, 0, &tally);
        size_t at_first = clean->memory.calls;
        uint64_t hash = play(clean, 160, false);
        size_t allocations = tally.allocations - at_first;
        for (size_t i = 1; i <= allocations; i++) {
            assert_int_equal(play(model_create(seed, kind, i, &tally), 160, false), hash);
        }
        assert_in_range(tally.failures, 10, allocations);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_broad_phase_agrees_with_the_model),
        cmocka_unit_test(each_allocation_can_fail_and_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
