// The benchmark's comparison of answers must allow for a peer's slop, and for nothing else.
#include "support/check.h"

#include "bench/answers.h"

#define LIST(...)                                                                                  \
    ((answers){.items = (answer[]){__VA_ARGS__}, .count = COUNT(((answer[]){__VA_ARGS__}))})

static bool agree(answers ours, answers theirs, difference *first) {
    answers_sort(&ours);
    answers_sort(&theirs);
    return answers_agree(&ours, &theirs, 0.01, first);
}

static void assert_differ_at(answers one, answers other, uint32_t a, uint32_t b) {
    difference first = {0};
    assert_false(agree(one, other, &first));
    assert_int_equal(first.a, a);
    assert_int_equal(first.b, b);
    assert_false(agree(other, one, &first));
}

TEST(order_does_not_matter) {
    difference first;
    assert_true(agree(LIST({1, 2, 0.5F}, {3, 0, 1}), LIST({0, 3, 1}, {2, 1, 0.5F}), &first));
}

TEST(slop_is_forgiven) {
    difference first;
    assert_true(
        agree(LIST({0, 1, 0.005F}, {1, 2, 1}), LIST({1, 2, 1.005F}, {4, 5, 0.005F}), &first));
}

TEST(a_missing_pair_differs) {
    assert_differ_at(LIST({0, 1, 1}, {1, 2, 0.02F}, {2, 3, 1}), LIST({0, 1, 1}, {2, 3, 1}), 1, 2);
    assert_differ_at(LIST({0, 1, 1}), (answers){0}, 0, 1);
}

TEST(a_repeated_pair_differs) {
    assert_differ_at(LIST({0, 1, 1}, {1, 0, 1}), LIST({0, 1, 1}), 0, 1);
}

TEST(a_wrong_depth_differs) {
    assert_differ_at(LIST({0, 1, 1}), LIST({0, 1, 1.02F}), 0, 1);
    assert_differ_at(LIST({0, 1, 1}), LIST({0, 1, NAN}), 0, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_does_not_matter),  cmocka_unit_test(slop_is_forgiven),
        cmocka_unit_test(a_missing_pair_differs), cmocka_unit_test(a_repeated_pair_differs),
        cmocka_unit_test(a_wrong_depth_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
