// Tests the decomposition of hand-written outlines, including untidy ones with spikes, slits and
// bridges, and the error messages for invalid ones.
#include "common/counting_allocator.h"
#include "support/check.h"

#include <string.h>

#define POINTS(...) ((const abut_vec[]){__VA_ARGS__})
#define SIZES(...) (const size_t[]){__VA_ARGS__}, COUNT(((const size_t[]){__VA_ARGS__}))
#define POLYGON(...) POINTS(__VA_ARGS__), SIZES(COUNT(POINTS(__VA_ARGS__)))
#define BOX(left, top, right, bottom) V(left, top), V(right, top), V(right, bottom), V(left, bottom)

// Checks that the areas of the outline's pieces add up to `area`. Returns the number of pieces.
static size_t assert_area(const abut_vec *points, const size_t *sizes, size_t rings, double area) {
    abut_shape shape = abut_outline(points, sizes, rings, NULL, NULL);
    assert_ok(shape.status);
    size_t pieces = abut_shape_piece_count(&shape);
    double sum = 0;
    for (size_t i = 0; i < pieces; i++) {
        abut_piece piece = abut_shape_piece(&shape, i);
        for (size_t k = 0; k < piece.count; k++) {
            abut_vec a = piece.vertices[k], b = piece.vertices[(k + 1) % piece.count];
            sum += (a.x * b.y - a.y * b.x) / 2;
        }
    }
    assert_exact(sum, area);
    abut_shape_release(&shape);
    return pieces;
}

static void assert_refused(const abut_vec *points, const size_t *sizes, size_t rings,
                           abut_status status, const char *message) {
    abut_error error = {0};
    assert_int_equal(abut_outline(points, sizes, rings, NULL, &error).status, status);
    assert_string_equal(error.message, message);
}

TEST(an_ell_is_two_pieces_however_it_is_written) {
    assert_int_equal(assert_area(POLYGON({0, 0}, {1, 0}, {1, 2}, {3, 2}, {3, 3}, {0, 3}), 5), 2);
    assert_int_equal(assert_area(POLYGON({0, 3}, {3, 3}, {3, 2}, {1, 2}, {1, 0}, {0, 0}), 5), 2);
    assert_int_equal(assert_area(POLYGON({0, 0}, {1, 0}, {1, 0}, {1, 1}, {1, 2}, {2, 2}, {3, 2},
                                         {3, 3}, {0, 3}, {0, 2}, {0, 0}),
                                 5),
                     2);
}

TEST(spikes_and_slits_vanish) {
    assert_int_equal(
        assert_area(POLYGON({0, 0}, {2, 0}, {2, -3}, {2, 0}, {4, 0}, {4, 4}, {0, 4}), 16), 1);
    assert_int_equal(assert_area(POLYGON({0, 0}, {2, 0}, {2, 2}, {3, 3}, {2, 2}, {2, 1}, {2, 0},
                                         {4, 0}, {4, 4}, {0, 4}),
                                 16),
                     1);
}

TEST(bridges_and_touching_rings_work) {
    assert_area(POLYGON(BOX(0, 0, 6, 6), {0, 0}, {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}), 32);
    assert_area(POLYGON({0, 0}, {2, 2}, {4, 0}, {4, 4}, {2, 2}, {0, 4}), 8);
    assert_area(POINTS(BOX(0, 0, 6, 6), {3, 0}, {4, 2}, {2, 2}), SIZES(4, 3), 34);
    assert_area(POINTS(BOX(0, 0, 6, 6), BOX(0, 1, 2, 3), BOX(2, 2, 6, 4)), SIZES(4, 4, 4), 24);
}

TEST(an_outline_with_no_area_is_its_lines) {
    assert_int_equal(assert_area(POLYGON({0, 0}, {2, 2}, {1, 1}, {3, 3}), 0), 1);
    assert_int_equal(assert_area(POLYGON({0, 0}, {2, 0}, {2, 2}, {2, 0}), 0), 2);
    assert_int_equal(assert_area(POINTS({1, 1}, {1, 1}), SIZES(1, 1), 0), 1);
}

#define CROSSES(a, b) ": the edge from vertex " a " crosses the edge from vertex " b
#define ITSELF(a, b) ABUT_SELF_CROSSING, "the outline crosses itself" CROSSES(a, b)

TEST(a_crossing_names_its_edges) {
    assert_refused(POLYGON({0, 0}, {0, 0}, {4, 4}, {4, 0}, {0, 4}), ITSELF("1 to 2", "3 to 4"));
    assert_refused(POLYGON({0, 0}, {2, 2}, {4, 4}, {4, 0}, {2, 2}, {0, 4}),
                   ITSELF("1 to 2", "4 to 5"));
    assert_refused(POLYGON({0, 0}, {4, 4}, {4, 0}, {2, 2}, {0, 4}), ITSELF("0 to 1", "3 to 4"));
    assert_refused(POLYGON(BOX(0, 0, 4, 4), BOX(0, 0, 4, 4)), ITSELF("0 to 1", "4 to 5"));
    assert_refused(POINTS(BOX(0, 0, 9, 9), {1, 1}, {4, 4}, {4, 1}, {1, 4}), SIZES(4, 4),
                   ABUT_SELF_CROSSING, "ring 1 crosses itself" CROSSES("4 to 5", "6 to 7"));
    assert_refused(POINTS(BOX(0, 0, 4, 4), {4, 1}, {6, 2}, {4, 3}, {2, 2}), SIZES(4, 4),
                   ABUT_SELF_CROSSING, "ring 0 crosses ring 1" CROSSES("1 to 2", "4 to 5"));
}

TEST(a_misplaced_hole_is_named) {
    assert_refused(POINTS(BOX(0, 0, 4, 4), BOX(1, 1, 2, 2), BOX(4, 1, 6, 2)), SIZES(4, 4, 4),
                   ABUT_BAD_ARGUMENT, "ring 2 is a hole, but lies outside the outline, ring 0");
    assert_refused(POINTS(BOX(1, 1, 2, 2), BOX(0, 0, 4, 4)), SIZES(4, 4), ABUT_BAD_ARGUMENT,
                   "ring 1 is a hole, but surrounds the outline, ring 0");
    assert_refused(POINTS(BOX(0, 0, 9, 9), BOX(1, 1, 3, 3), BOX(1, 1, 5, 5)), SIZES(4, 4, 4),
                   ABUT_BAD_ARGUMENT, "ring 1 is a hole inside another hole, ring 2");
    assert_refused(POINTS(BOX(0, 0, 9, 9), BOX(1, 1, 5, 5), BOX(2, 2, 3, 3)), SIZES(4, 4, 4),
                   ABUT_BAD_ARGUMENT, "ring 2 is a hole inside another hole, ring 1");
    assert_refused(POINTS(BOX(0, 0, 4, 4), BOX(0, 0, 4, 4)), SIZES(4, 4), ABUT_NO_AREA,
                   "the holes fill the outline");
}

TEST(bad_ring_sizes_are_refused) {
    const abut_vec box[] = {BOX(0, 0, 4, 4)};
    assert_refused(box, SIZES(4, 0), ABUT_NO_VERTICES, "ring 1 has no vertices");
    assert_refused(box, SIZES(4, SIZE_MAX), ABUT_OVER_LIMIT,
                   "ring 1 takes the vertices past the limit of 1048576");
    assert_refused(box, NULL, 1, ABUT_BAD_ARGUMENT, "ring_sizes is null");
    assert_refused(box, NULL, 0, ABUT_NO_VERTICES, "no vertices were given");
}

TEST(every_failed_allocation_is_clean) {
    const abut_vec points[] = {BOX(0, 0, 9, 9), BOX(1, 1, 3, 3), BOX(5, 4, 7, 8)};
    for (size_t fail_at = 1;; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        abut_shape_desc desc = {.allocator = counting_allocator(&count)};
        abut_shape shape = abut_outline(points, SIZES(4, 4, 4), &desc, NULL);
        bool failed = count.calls >= fail_at;
        assert_int_equal(shape.status, failed ? ABUT_OUT_OF_MEMORY : ABUT_OK);
        abut_shape_release(&shape);
        assert_int_equal(count.live_bytes, 0);
        if (!failed) {
            break;
        }
    }
}

TEST(a_comb_with_many_teeth) {
    enum { TEETH = 20000 };
    static abut_vec comb[4 * TEETH];
    for (int i = 0; i < TEETH; i++) {
        memcpy(&comb[4 * i], POINTS({2 * i, 9}, {2 * i, 0}, {2 * i + 1, 0}, {2 * i + 1, 9}),
               4 * sizeof *comb);
    }
    comb[0].y = comb[COUNT(comb) - 1].y = 10;
    assert_area(comb, SIZES(COUNT(comb)), 9 * TEETH + 2 * TEETH - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_ell_is_two_pieces_however_it_is_written),
                                       cmocka_unit_test(spikes_and_slits_vanish),
                                       cmocka_unit_test(bridges_and_touching_rings_work),
                                       cmocka_unit_test(an_outline_with_no_area_is_its_lines),
                                       cmocka_unit_test(a_crossing_names_its_edges),
                                       cmocka_unit_test(a_misplaced_hole_is_named),
                                       cmocka_unit_test(bad_ring_sizes_are_refused),
                                       cmocka_unit_test(every_failed_allocation_is_clean),
                                       cmocka_unit_test(a_comb_with_many_teeth)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
