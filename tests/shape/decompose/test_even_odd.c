// Outlines that cross themselves, against a count of the edges that a ray crosses.
#include "common/counting_allocator.h"
#include "common/random.h"
#include "support/check.h"

static const abut_shape_desc filled = {.even_odd = true};

static bool is_inside(const abut_vec *points, size_t count, abut_vec at) {
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        abut_vec a = points[i], b = points[(i + 1) % count];
        // The ray goes down, across the direction in which the shape is cut.
        inside ^=
            (a.x > at.x) != (b.x > at.x) && a.y + (b.y - a.y) * (at.x - a.x) / (b.x - a.x) > at.y;
    }
    return inside;
}

static double area_of_pieces(const abut_shape *shape) {
    double area = 0;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        for (size_t k = 0; k < piece.count; k++) {
            abut_vec a = piece.vertices[k], b = piece.vertices[(k + 1) % piece.count];
            area += (a.x * b.y - a.y * b.x) / 2;
        }
    }
    return area;
}

TEST(a_bow_tie_and_a_ring_that_winds_twice) {
    const abut_vec bow[] = {{0, 0}, {8, 8}, {8, 0}, {0, 8}};
    assert_int_equal(abut_polygon(bow, 4, NULL, NULL).status, ABUT_SELF_CROSSING);
    abut_error error = {0};
    abut_shape shape = abut_polygon(bow, 4, &filled, &error);
    assert_exact(area_of_pieces(&shape), 32);
    assert_ok(error.status);
    abut_shape_release(&shape);
    const abut_vec nested[] = {{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0},
                               {3, 3}, {6, 3}, {6, 6}, {3, 6}, {3, 3}};
    shape = abut_polygon(nested, COUNT(nested), &filled, NULL);
    assert_exact(area_of_pieces(&shape), 81 - 9);
    abut_shape_release(&shape);
}

TEST(rings_may_cross_each_other) {
    const abut_vec squares[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}, {2, 2}, {6, 2}, {6, 6}, {2, 6}};
    abut_shape shape = abut_outline(squares, (size_t[]){4, 4}, 2, &filled, NULL);
    assert_exact(area_of_pieces(&shape), 2 * (16 - 4));
    abut_shape_release(&shape);
}

// Half of the outlines lie on a coarse grid, so that edges overlap and several cross at one point.
TEST(random_outlines_are_filled_by_the_rule) {
    rng random = {11};
    abut_shape probe = abut_point();
    size_t inside = 0, cases = case_count(600);
    for (size_t i = 0; i < cases; i++) {
        abut_vec points[24];
        size_t count = (size_t)random_int(&random, 6, COUNT(points));
        for (size_t k = 0; k < count; k++) {
            points[k].x = i % 2 ? random_int(&random, 0, 7) : random_between(&random, 0, 7);
            points[k].y = i % 2 ? random_int(&random, 0, 7) : random_between(&random, 0, 7);
        }
        abut_shape shape = abut_polygon(points, count, &filled, NULL);
        assert_ok(shape.status);
        for (int k = 0; k < 100; k++) {
            abut_vec at = {random_between(&random, 0, 7), random_between(&random, 0, 7)};
            bool hit = abut_overlap(&probe, (abut_pose){.at = at}, &shape, (abut_pose){0}).hit;
            assert_int_equal(hit, is_inside(points, count, at));
            inside += hit;
        }
        abut_shape_release(&shape);
    }
    assert_true(inside > 10 * cases);
}

TEST(no_area_and_too_many_crossings_are_refused) {
    const abut_vec twice[] = {{0, 0}, {8, 8}, {8, 0}, {0, 0}, {8, 8}, {8, 0}};
    assert_int_equal(abut_polygon(twice, COUNT(twice), &filled, NULL).status, ABUT_NO_AREA);
    static abut_vec scribble[20000];
    rng random = {5};
    for (size_t i = 0; i < COUNT(scribble); i++) {
        scribble[i].x = random_between(&random, 0, 1);
        scribble[i].y = random_between(&random, 0, 1);
    }
    assert_int_equal(abut_polygon(scribble, COUNT(scribble), &filled, NULL).status,
                     ABUT_OVER_LIMIT);
}

TEST(running_out_of_memory_leaks_nothing) {
    const abut_vec star[] = {{5, 0}, {8, 10}, {0, 4}, {10, 4}, {2, 10}};
    abut_status status = ABUT_OUT_OF_MEMORY;
    for (size_t fail_at = 1; status == ABUT_OUT_OF_MEMORY; fail_at++) {
        allocation_count count = {.fail_at = fail_at};
        abut_shape_desc desc = {.allocator = counting_allocator(&count), .even_odd = true};
        abut_shape shape = abut_polygon(star, COUNT(star), &desc, NULL);
        status = shape.status;
        abut_shape_release(&shape);
        assert_int_equal(count.live_bytes, 0);
    }
    assert_ok(status);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bow_tie_and_a_ring_that_winds_twice),
        cmocka_unit_test(rings_may_cross_each_other),
        cmocka_unit_test(random_outlines_are_filled_by_the_rule),
        cmocka_unit_test(no_area_and_too_many_crossings_are_refused),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
