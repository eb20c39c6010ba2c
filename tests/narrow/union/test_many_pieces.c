// Tests queries between two concave shapes of many pieces each. The answers are compared with
// closed formulas, with GEOS, and with the same query on every pair of parts.
#include "common/random.h"
#include "common/sprites.h"
#include "support/check.h"

#include <geos_c.h>

enum { MOST_ROWS = 1280, MOST_VERTICES = 2000, PARTS = 24 };

static const abut_pose HOME = {.at = {0, 0}};

// A deep push is at most this many times as long as the push that separates the two convex hulls.
static const double MOST_OVER_HULL_PUSH = 1.01;

static abut_pose moved(abut_pose pose, abut_vec direction, double times) {
    pose.at = V(pose.at.x + direction.x * times, pose.at.y + direction.y * times);
    return pose;
}

static abut_vec any_direction(rng *random) { return abut_turn(random_between(random, -3.2, 3.2)); }

static abut_pose any_pose(rng *random, abut_vec around, double distance) {
    abut_pose pose = {.at = around, .turn = any_direction(random)};
    pose.mirror = random_int(random, 0, 1);
    return moved(pose, any_direction(random), distance);
}

// Returns the contact of two overlapping shapes, after checking that its push frees them and leaves
// them touching at the contact points.
static abut_contact checked_contact(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                    abut_pose pose_b) {
    abut_contact contact = abut_collide(a, pose_a, b, pose_b);
    assert_ok(contact.status);
    assert_true(contact.hit && !contact.buried);
    abut_pose freed = moved(pose_a, contact.push, 1);
    assert_false(abut_overlap(a, freed, b, pose_b).hit);
    assert_false(abut_overlap(a, moved(pose_a, contact.normal, contact.depth), b, pose_b).hit);
    abut_shape dot = abut_point();
    for (int i = 0; i < contact.point_count; i++) {
        abut_pose touch = moved((abut_pose){.at = contact.points[i]}, contact.push, 0.5);
        assert_near(abut_distance(&dot, touch, a, freed).distance, 0, 1e-3);
        assert_near(abut_distance(&dot, touch, b, pose_b).distance, 0, 1e-3);
    }
    return contact;
}

// A disc drawn in pixels, with one box for each row.
static abut_shape disc_of(size_t rows) {
    static abut_shape boxes[MOST_ROWS];
    disc_rows(boxes, rows);
    return abut_compound(boxes, NULL, rows, NULL, NULL);
}

// How far apart sideways two discs must be to not overlap, when one is `down` rows below the other.
static double disc_clearance(size_t rows, size_t down) {
    double widest = 0;
    for (size_t row = 0; row + down < rows; row++) {
        widest = fmax(widest, disc_half_width(rows, row) + disc_half_width(rows, row + down));
    }
    return widest;
}

// The length of the shortest push that frees a disc at `at` from one at the origin. `at` is a whole
// pixel, so the nearest free position is one too, and only whole rows need to be tried.
static double shortest_disc_push(size_t rows, abut_vec at) {
    double shortest = INFINITY;
    for (size_t down = 0; down <= rows; down++) {
        double sideways = fmax(disc_clearance(rows, down) - fabs(at.x), 0);
        shortest = fmin(shortest, hypot(sideways, (double)down - fabs(at.y)));
    }
    return shortest;
}

static void check_discs(size_t rows, double shallow, size_t cases) {
    rng random = {rows};
    abut_shape disc = disc_of(rows);
    for (size_t i = 0; i < cases; i++) {
        double depth = random_between(&random, 2, i % 2 ? (double)rows : shallow);
        abut_pose pose = moved(HOME, any_direction(&random), i ? (double)rows - depth : 0);
        pose.at = V(round(pose.at.x), round(pose.at.y));
        double shortest = shortest_disc_push(rows, pose.at);
        if (shortest == 0) {
            assert_false(abut_collide(&disc, pose, &disc, HOME).hit);
            continue;
        }
        abut_contact contact = checked_contact(&disc, pose, &disc, HOME);
        abut_vec end = moved(pose, contact.push, 1).at;
        assert_true(fabs(end.x) >= disc_clearance(rows, (size_t)(fabs(end.y) + 1e-9)) - 1e-9);
        // A pixel disc is within one pixel of its convex hull, so the two hulls add at most 2.
        double longest = shortest <= shallow ? shortest : (shortest + 2) * MOST_OVER_HULL_PUSH;
        assert_true(contact.depth >= shortest - 1e-9 && contact.depth <= longest + 1e-9);
    }
    abut_shape_release(&disc);
}

TEST(pixel_discs_are_pushed_apart) {
    check_discs(128, 4, case_count(200));
    check_discs(MOST_ROWS, 8, case_count(10));
}

static GEOSGeometry *polygon_at(const abut_vec *points, size_t count, abut_pose pose) {
    GEOSCoordSequence *ring = GEOSCoordSeq_create((unsigned)count + 1, 2);
    for (size_t i = 0; i <= count; i++) {
        abut_vec point = abut_pose_apply(pose, points[i % count]);
        GEOSCoordSeq_setXY(ring, (unsigned)i, point.x, point.y);
    }
    return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), NULL, 0);
}

static double shared_area(const abut_vec *points, size_t count, abut_pose a, abut_pose b) {
    GEOSGeometry *one = polygon_at(points, count, a), *other = polygon_at(points, count, b);
    GEOSGeometry *shared = GEOSIntersection(one, other);
    double area = NAN;
    assert_int_equal(GEOSArea(shared, &area), 1);
    GEOSGeom_destroy(one);
    GEOSGeom_destroy(other);
    GEOSGeom_destroy(shared);
    return area;
}

static void check_gears(size_t count, size_t cases) {
    static abut_vec points[MOST_VERTICES];
    rng random = {count};
    gear_outline(points, count);
    abut_shape gear = abut_polygon(points, count, NULL, NULL);
    for (size_t i = 0; i < cases; i++) {
        double apart = i ? random_between(&random, 0, 2 * GEAR_ROOT) : 0;
        abut_pose b = any_pose(&random, HOME.at, 100), a = any_pose(&random, b.at, apart);
        abut_contact contact = checked_contact(&gear, a, &gear, b);
        assert_near(shared_area(points, count, moved(a, contact.push, 1), b), 0, 1e-9);
        // At best, one gear's teeth reach the roots of the other's. At worst, the tips meet.
        assert_true(contact.depth >= GEAR_TIP + GEAR_ROOT - 0.1 - apart);
        assert_true(contact.depth <= (2 * GEAR_TIP - apart) * MOST_OVER_HULL_PUSH);
    }
    abut_shape_release(&gear);
}

TEST(gears_are_pushed_apart) {
    check_gears(200, case_count(30));
    check_gears(MOST_VERTICES, case_count(4));
}

TEST(no_shorter_push_frees_gears_that_overlap_a_little) {
    abut_vec points[200];
    rng random = {1};
    gear_outline(points, COUNT(points));
    abut_shape gear = abut_polygon(points, COUNT(points), NULL, NULL);
    for (size_t i = 0; i < case_count(10); i++) {
        abut_pose a = any_pose(&random, HOME.at, 2 * GEAR_TIP - 4);
        if (shared_area(points, COUNT(points), a, HOME) == 0) {
            continue;
        }
        double depth = checked_contact(&gear, a, &gear, HOME).depth;
        for (int k = 0; k < 64; k++) {
            abut_pose tried = moved(a, any_direction(&random), depth * (k % 4 ? 0.999 : 0.6));
            assert_true(shared_area(points, COUNT(points), tried, HOME) > 0);
        }
    }
    abut_shape_release(&gear);
}

// A block of 2,048 rows of boxes, with an empty square of half side `half` about the origin.
static abut_shape block_with_pocket(double half) {
    static abut_shape boxes[2 * 2048];
    size_t count = 0;
    for (int y = -1024; y < 1024; y++) {
        double pocket = y >= -half && y < half ? half : 0;
        boxes[count++] = abut_rect(-1024, y, 1024 - pocket, 1);
        boxes[count++] = abut_rect(pocket, y, 1024 - pocket, 1);
    }
    return abut_compound(boxes, NULL, count, NULL, NULL);
}

// The block's outer edge is far away, so the push must end in the pocket. The pocket has just the
// room that docs/reference/guarantees.md says is sure to be found.
TEST(a_pocket_with_room_to_spare_is_found) {
    rng random = {2};
    abut_shape disc = disc_of(48);
    for (size_t i = 0; i < case_count(20); i++) {
        int room = random_int(&random, 2, 60);
        abut_shape block = block_with_pocket(24 + room);
        abut_pose pose = moved(HOME, any_direction(&random), 6 * room);
        double depth = checked_contact(&disc, pose, &block, HOME).depth;
        double shortest = hypot(fmax(fabs(pose.at.x) - room, 0), fmax(fabs(pose.at.y) - room, 0));
        assert_true(depth >= shortest - 1e-9 && depth <= 7 * room);
        abut_shape_release(&block);
    }
    abut_shape_release(&disc);
}

typedef struct cluster {
    abut_shape parts[PARTS], whole;
} cluster;

// Fills a cluster with thin triangles, capsules and boxes, within 16 of the origin on each axis.
static void scatter_parts(rng *random, cluster *out) {
    for (size_t i = 0; i < PARTS; i++) {
        abut_vec points[3];
        points[0] = V(random_between(random, -10, 10), random_between(random, -10, 10));
        points[1] = moved((abut_pose){.at = points[0]}, any_direction(random), 5).at;
        points[2] = moved((abut_pose){.at = points[0]}, any_direction(random), 1).at;
        const abut_shape choices[] = {abut_hull(points, 3, NULL, NULL),
                                      abut_capsule(points[0], points[1], 0.5),
                                      abut_rect(points[0].x, points[0].y, 4, 1)};
        out->parts[i] = choices[i % COUNT(choices)];
    }
    out->whole = abut_compound(out->parts, NULL, PARTS, NULL, NULL);
}

TEST(every_query_agrees_with_the_pairs_of_parts) {
    static cluster a, b;
    rng random = {3};
    for (size_t i = 0; i < case_count(100); i++) {
        scatter_parts(&random, &a);
        scatter_parts(&random, &b);
        abut_pose from_b = any_pose(&random, HOME.at, i % 2 ? 1e6 : 1), to_b = from_b;
        abut_pose from = any_pose(&random, from_b.at, random_between(&random, 0, 50));
        abut_pose to = any_pose(&random, from_b.at, 25);
        to.mirror = from.mirror;
        to_b = i % 3 ? moved(to_b, any_direction(&random), 5) : to_b;
        to_b.turn = i % 3 == 1 ? any_direction(&random) : to_b.turn;
        abut_vec delta = V(to.at.x - from.at.x, to.at.y - from.at.y);
        double distance = INFINITY, t = 1, turning_t = 1;
        for (size_t k = 0; k < (size_t)PARTS * PARTS; k++) {
            const abut_shape *own = &a.parts[k / PARTS], *other = &b.parts[k % PARTS];
            distance = fmin(distance, abut_distance(own, from, other, from_b).distance);
            t = fmin(t, abut_cast(own, from, delta, other, from_b).t);
            turning_t = fmin(turning_t, abut_cast_turning(own, from, to, other, from_b, to_b).t);
        }
        assert_int_equal(abut_overlap(&a.whole, from, &b.whole, from_b).hit, distance == 0);
        assert_near(abut_distance(&a.whole, from, &b.whole, from_b).distance, distance, 1e-4);
        assert_near(abut_cast(&a.whole, from, delta, &b.whole, from_b).t, t, 1e-6);
        assert_near(abut_cast_turning(&a.whole, from, to, &b.whole, from_b, to_b).t, turning_t,
                    1e-6);
        if (distance == 0) {
            checked_contact(&a.whole, from, &b.whole, from_b);
        }
        abut_shape_release(&a.whole);
        abut_shape_release(&b.whole);
    }
}

// Pushes two gears apart at scales from 0.001 to 10,000, both near the origin and 1e9 from it.
TEST(a_deep_push_works_in_any_unit_and_place) {
    abut_vec points[100];
    rng random = {5};
    gear_outline(points, COUNT(points));
    abut_shape gear = abut_polygon(points, COUNT(points), NULL, NULL);
    for (size_t i = 0; i < case_count(60); i++) {
        double unit = pow(10, random_between(&random, -3, 4));
        double apart = random_between(&random, 0, 2 * GEAR_ROOT);
        abut_shape scaled = abut_shape_scaled(&gear, V(unit, unit), NULL, NULL);
        abut_pose b = any_pose(&random, HOME.at, i % 2 ? 1e9 : 0);
        abut_pose a = any_pose(&random, b.at, apart * unit);
        double depth = checked_contact(&scaled, a, &scaled, b).depth / unit;
        assert_true(depth >= GEAR_TIP + GEAR_ROOT - 0.2 - apart);
        assert_true(depth <= (2 * GEAR_TIP - apart) * MOST_OVER_HULL_PUSH);
        abut_shape_release(&scaled);
    }
    abut_shape_release(&gear);
}

// A chain has no area, so two chains overlap only where their segments cross.
TEST(chains_are_pushed_apart) {
    abut_vec points[41];
    rng random = {4};
    gear_outline(points, 40);
    points[40] = points[0];
    abut_shape chain = abut_chain(points, COUNT(points), NULL, NULL);
    for (size_t i = 0; i < case_count(20); i++) {
        abut_pose a = any_pose(&random, HOME.at, random_between(&random, 0, 100));
        abut_contact contact = checked_contact(&chain, a, &chain, HOME);
        assert_near(shared_area(points, 40, moved(a, contact.push, 1), HOME), 0, 1e-9);
    }
    abut_shape_release(&chain);
}

int main(void) {
    initGEOS(NULL, NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixel_discs_are_pushed_apart),
        cmocka_unit_test(gears_are_pushed_apart),
        cmocka_unit_test(no_shorter_push_frees_gears_that_overlap_a_little),
        cmocka_unit_test(a_pocket_with_room_to_spare_is_found),
        cmocka_unit_test(every_query_agrees_with_the_pairs_of_parts),
        cmocka_unit_test(a_deep_push_works_in_any_unit_and_place),
        cmocka_unit_test(chains_are_pushed_apart)};
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    finishGEOS();
    return failures;
}
