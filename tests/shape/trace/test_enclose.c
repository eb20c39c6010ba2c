// The best-fitting box, circle and capsule, against searches by brute force.
#include "support/sprite_masks.h"

#define PI 3.14159265358979323846

static abut_shape fit_of(const sprite_mask *sprite, abut_fit fit) {
    return trace_sprite(sprite, (abut_trace_desc){.fit = fit});
}

TEST(an_upright_sprite_gets_upright_shapes) {
    sprite_mask sprite = SPRITE("........", ".######.", ".######.", "........");
    abut_shape box = fit_of(&sprite, ABUT_FIT_BOX), circle = fit_of(&sprite, ABUT_FIT_CIRCLE);
    abut_shape capsule = fit_of(&sprite, ABUT_FIT_CAPSULE);
    assert_vec(abut_shape_bounds(&box, abut_at(0, 0)).min, 1, 1);
    assert_vec(abut_shape_bounds(&box, abut_at(0, 0)).max, 7, 3);
    assert_vec(abut_shape_piece(&circle, 0).vertices[0], 4, 2);
    assert_near(abut_shape_piece(&circle, 0).radius, sqrt(10), 1e-12);
    assert_exact(abut_shape_piece(&capsule, 0).vertices[0].y, 2);
    assert_exact(abut_shape_piece(&capsule, 0).vertices[1].y, 2);
}

TEST(a_diagonal_gets_a_turned_box) {
    sprite_mask sprite = SPRITE("#...", ".#..", "..#.", "...#");
    abut_shape box = fit_of(&sprite, ABUT_FIT_BOX);
    assert_near(abut_shape_area(&box), 8, 1e-12);
}

static double least_box_area(abut_piece hull) {
    double least = INFINITY;
    for (int i = 0; i < 3600; i++) {
        abut_vec axis = abut_turn(i * PI / 2 / 3600);
        abut_bounds box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
        for (const abut_vec *p = hull.vertices; p < hull.vertices + hull.count; p++) {
            double x = p->x * axis.x + p->y * axis.y, y = p->y * axis.x - p->x * axis.y;
            box = (abut_bounds){{fmin(box.min.x, x), fmin(box.min.y, y)},
                                {fmax(box.max.x, x), fmax(box.max.y, y)}};
        }
        least = fmin(least, (box.max.x - box.min.x) * (box.max.y - box.min.y));
    }
    return least;
}

// The area of the thinnest capsule about a segment that holds the hull.
static double capsule_area(abut_piece hull, abut_vec a, abut_vec b) {
    double dx = b.x - a.x, dy = b.y - a.y, length = dx * dx + dy * dy, most = 0;
    for (const abut_vec *p = hull.vertices; p < hull.vertices + hull.count; p++) {
        double t = length > 0 ? ((p->x - a.x) * dx + (p->y - a.y) * dy) / length : 0;
        t = t < 0 ? 0 : t;
        t = t > 1 ? 1 : t;
        double x = a.x + t * dx - p->x, y = a.y + t * dy - p->y;
        most = x * x + y * y > most ? x * x + y * y : most;
    }
    return PI * most + 2 * sqrt(most * length);
}

static abut_vec jiggled(rng *random, abut_vec point, double by) {
    point.x += random_between(random, -by, by);
    point.y += random_between(random, -by, by);
    return point;
}

// Random search over the two ends, from many starts. For a circle the ends are one point.
static double least_round_area(rng *random, abut_piece hull, bool circle) {
    double least = INFINITY;
    for (size_t start = 0; start < 12; start++) {
        abut_vec a = hull.vertices[start % hull.count], b = a;
        double area = INFINITY;
        for (int i = 0; i < 2000; i++) {
            double step = 20 * exp(-i / 200.0);
            abut_vec next_a = jiggled(random, a, step);
            abut_vec next_b = circle ? next_a : jiggled(random, b, step);
            double next = capsule_area(hull, next_a, next_b);
            if (next < area) {
                area = next;
                a = next_a;
                b = next_b;
            }
        }
        least = fmin(least, area);
    }
    return least;
}

TEST(each_fit_holds_the_pixels_and_has_the_least_area) {
    rng random = {7};
    abut_shape dot = abut_point();
    for (size_t n = 0; n < case_count(100); n++) {
        sprite_mask sprite = random_sprite(&random, 40, 40);
        abut_shape hull = fit_of(&sprite, ABUT_FIT_HULL);
        abut_piece piece = abut_shape_piece(&hull, 0);
        const double limits[] = {least_box_area(piece), least_round_area(&random, piece, true),
                                 1.01 * least_round_area(&random, piece, false)};
        for (abut_fit fit = ABUT_FIT_BOX; fit <= ABUT_FIT_CAPSULE; fit++) {
            abut_shape shape = fit_of(&sprite, fit);
            for (size_t i = 0; i < piece.count; i++) {
                abut_pose corner = {.at = piece.vertices[i]};
                assert_near(abut_distance(&shape, abut_at(0, 0), &dot, corner).distance, 0, 1e-12);
            }
            double area = abut_shape_area(&shape);
            assert_near(fmax(area / limits[fit - ABUT_FIT_BOX], 1), 1, 1e-9);
        }
        abut_shape_release(&hull);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upright_sprite_gets_upright_shapes),
        cmocka_unit_test(a_diagonal_gets_a_turned_box),
        cmocka_unit_test(each_fit_holds_the_pixels_and_has_the_least_area),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
