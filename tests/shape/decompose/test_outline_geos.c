// Tests the decomposition of random outlines, against GEOS and against winding numbers.
#include "common/random.h"
#include "support/check.h"

#include <geos_c.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 1024, MOST_RINGS = 64 };

typedef struct drawing {
    abut_vec points[MOST_POINTS];
    size_t sizes[MOST_RINGS], count, rings;
} drawing;

static void start_ring(drawing *d) { d->sizes[d->rings++] = 0; }

static void add_point(drawing *d, double x, double y) {
    assert_true(d->count < MOST_POINTS);
    d->points[d->count++] = V(x, y);
    d->sizes[d->rings - 1]++;
}

static GEOSGeometry *geos_ring(const abut_vec *points, size_t count) {
    GEOSCoordSequence *sequence = GEOSCoordSeq_create((unsigned)count + 1, 2);
    for (unsigned i = 0; i <= count; i++) {
        abut_vec point = points[i < count ? i : 0];
        GEOSCoordSeq_setXY(sequence, i, point.x, point.y);
    }
    return GEOSGeom_createLinearRing(sequence);
}

static GEOSGeometry *geos_polygon(const drawing *d) {
    GEOSGeometry *rings[MOST_RINGS] = {0};
    for (size_t i = 0, first = 0; i < d->rings; first += d->sizes[i++]) {
        rings[i] = geos_ring(d->points + first, d->sizes[i]);
    }
    return GEOSGeom_createPolygon(rings[0], rings + 1, (unsigned)d->rings - 1);
}

static double area_of(const GEOSGeometry *geometry) {
    double area = 0;
    GEOSArea(geometry, &area);
    return area;
}

static bool has_vertex(const drawing *d, abut_vec vertex) {
    for (size_t i = 0; i < d->count; i++) {
        if (d->points[i].x == vertex.x && d->points[i].y == vertex.y) {
            return true;
        }
    }
    return false;
}

// Checks that the pieces are strictly convex, use only the drawing's vertices, do not overlap, and
// together equal `want`.
static void assert_pieces_fill(const abut_shape *shape, const drawing *d,
                               const GEOSGeometry *want) {
    static GEOSGeometry *pieces[2 * MOST_POINTS];
    size_t count = abut_shape_piece_count(shape);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        assert_in_range(piece.count, 3, count > 1 ? ABUT_INLINE_VERTICES : MOST_POINTS);
        for (size_t k = 0; k < piece.count; k++) {
            abut_vec a = piece.vertices[k], b = piece.vertices[(k + 1) % piece.count];
            abut_vec c = piece.vertices[(k + 2) % piece.count];
            assert_int_equal(GEOSOrientationIndex(a.x, a.y, b.x, b.y, c.x, c.y), 1);
            assert_true(has_vertex(d, a));
        }
        pieces[i] = GEOSGeom_createPolygon(geos_ring(piece.vertices, piece.count), NULL, 0);
        area += area_of(pieces[i]);
    }
    assert_near(area, area_of(want), 1e-12 * area);
    GEOSGeometry *all = GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, pieces, (unsigned)count);
    GEOSGeometry *joined = GEOSUnaryUnion(all);
    assert_int_equal(GEOSEquals(joined, want), 1);
    GEOSGeom_destroy(joined);
    GEOSGeom_destroy(all);
}

static double orientation(abut_vec a, abut_vec b, abut_vec c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static bool edges_meet(const abut_vec *points, const unsigned long *ends) {
    GEOSGeometry *lines[2];
    for (size_t i = 0; i < 2; i++) {
        abut_vec pair[] = {points[ends[2 * i]], points[ends[2 * i + 1]]};
        lines[i] = GEOSGeom_createLineString(GEOSCoordSeq_copyFromBuffer(&pair[0].x, 2, 0, 0));
    }
    bool meet = GEOSIntersects(lines[0], lines[1]) == 1;
    GEOSGeom_destroy(lines[0]);
    GEOSGeom_destroy(lines[1]);
    return meet;
}

static void assert_names_meeting_edges(const drawing *d, const char *message) {
    unsigned long ends[4];
    char *rest = strstr(message, "vertex");
    assert_non_null(rest);
    for (size_t i = 0; i < 4; i++) {
        ends[i] = strtoul(rest + strcspn(rest, "0123456789"), &rest, 10);
        assert_true(ends[i] < d->count);
    }
    assert_true(ends[0] != ends[2] && edges_meet(d->points, ends));
}

// Builds the drawing, sets `*status`, and returns whether GEOS finds the drawing valid. A valid
// drawing must build into pieces that fill it. A crossing error must name two edges that meet.
static bool check_against_geos(const drawing *d, abut_status *status) {
    abut_error error;
    abut_shape shape = abut_outline(d->points, d->sizes, d->rings, NULL, &error);
    GEOSGeometry *polygon = geos_polygon(d);
    bool valid = GEOSisValid(polygon) == 1;
    if (valid) {
        assert_ok(shape.status);
        assert_pieces_fill(&shape, d, polygon);
    } else if (shape.status == ABUT_SELF_CROSSING) {
        assert_names_meeting_edges(d, error.message);
    }
    *status = shape.status;
    GEOSGeom_destroy(polygon);
    abut_shape_release(&shape);
    return valid;
}

// Whether two edges cross at a point that is not an end of either.
static bool has_proper_crossing(const drawing *d) {
    size_t next[MOST_POINTS] = {0};
    for (size_t ring = 0, first = 0; ring < d->rings; first += d->sizes[ring++]) {
        for (size_t i = 0; i < d->sizes[ring]; i++) {
            next[first + i] = first + (i + 1) % d->sizes[ring];
        }
    }
    for (size_t i = 0; i < d->count; i++) {
        for (size_t j = 0; j < i; j++) {
            abut_vec a = d->points[i], b = d->points[next[i]];
            abut_vec p = d->points[j], q = d->points[next[j]];
            if (orientation(a, b, p) * orientation(a, b, q) < 0 &&
                orientation(p, q, a) * orientation(p, q, b) < 0) {
                return true;
            }
        }
    }
    return false;
}

static int winding_number(const abut_vec *ring, size_t count, abut_vec at) {
    int winding = 0;
    for (size_t i = 0; i < count; i++) {
        abut_vec a = ring[i], b = ring[(i + 1) % count];
        winding += a.y <= at.y && b.y > at.y && orientation(a, b, at) > 0;
        winding -= b.y <= at.y && a.y > at.y && orientation(a, b, at) < 0;
    }
    return winding;
}

static int pieces_holding(const abut_shape *shape, abut_vec at) {
    int count = 0;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        count += winding_number(piece.vertices, piece.count, at);
    }
    return count;
}

// Returns whether the drawing is a valid outline by its winding numbers, and checks that the shape
// covers what it should. This judges drawings on whole numbers that GEOS refuses but Abut allows,
// such as rings that touch. If no edges properly cross, every area between edges contains a
// triangle of vertices, so testing a point in each such triangle tests every area.
static bool check_by_winding(const drawing *d, const abut_shape *shape) {
    int direction[MOST_RINGS] = {0};
    for (size_t k = 0; k < d->count * d->count * d->count; k++) {
        size_t i = k % d->count, j = k / d->count % d->count, l = k / d->count / d->count;
        abut_vec a = d->points[i], b = d->points[j], c = d->points[l];
        if (i >= j || j >= l || orientation(a, b, c) == 0) {
            continue;
        }
        abut_vec at = {(a.x + b.x + c.x) / 3 + 1.1e-4, (a.y + b.y + c.y) / 3 + 1.7e-6};
        int cover = 0;
        for (size_t ring = 0, first = 0; ring < d->rings; first += d->sizes[ring++]) {
            int winding = winding_number(d->points + first, d->sizes[ring], at);
            if (abs(winding) > 1 || winding * direction[ring] < 0) {
                return false;
            }
            direction[ring] = winding ? winding : direction[ring];
            cover += ring == 0 ? abs(winding) : -abs(winding);
        }
        if (cover < 0) {
            return false;
        }
        assert_true(shape->status != ABUT_OK || pieces_holding(shape, at) == cover);
    }
    return true;
}

static void add_grid_ring(drawing *d, rng *random, int count, int size) {
    start_ring(d);
    for (int i = 0; i < count; i++) {
        int x = random_int(random, 0, size);
        add_point(d, x, random_int(random, 0, size));
    }
}

static void draw_on_grid(drawing *d, rng *random) {
    int size = random_int(random, 2, 4), holes = random_int(random, 0, 2);
    d->count = d->rings = 0;
    if (holes > 0 && random_int(random, 0, 2) > 0) {
        start_ring(d);
        add_point(d, 0, 0);
        add_point(d, size, 0);
        add_point(d, size, size);
        add_point(d, 0, size);
    } else {
        add_grid_ring(d, random, random_int(random, 3, holes ? 5 : 10), size);
    }
    for (int i = 0; i < holes; i++) {
        add_grid_ring(d, random, random_int(random, 3, 4), size);
    }
}

TEST(scribbles_on_a_tiny_grid) {
    static drawing d;
    rng random = {1};
    size_t cases = case_count(25000), valid = 0, touching = 0, miswound = 0;
    for (size_t i = 0; i < cases; i++) {
        draw_on_grid(&d, &random);
        abut_status status;
        bool geos_valid = check_against_geos(&d, &status);
        if (has_proper_crossing(&d)) {
            assert_int_equal(status, ABUT_SELF_CROSSING);
            continue;
        }
        abut_shape shape = abut_outline(d.points, d.sizes, d.rings, NULL, NULL);
        bool sound = check_by_winding(&d, &shape);
        assert_int_equal(status == ABUT_OK || status == ABUT_NO_AREA, sound);
        abut_shape_release(&shape);
        valid += geos_valid;
        touching += sound && !geos_valid;
        miswound += !sound;
    }
    assert_true(valid > cases / 50 && touching > cases / 50 && miswound > cases / 200);
}

static void add_star(drawing *d, rng *random, abut_vec center, double low, double high, int count,
                     double grid) {
    double angle = (random_int(random, 0, 1) ? 2 : -2) * acos(-1) / count;
    start_ring(d);
    for (int i = 0; i < count; i++) {
        double radius = random_between(random, low, high);
        add_point(d, round((center.x + radius * cos(i * angle)) / grid) * grid,
                  round((center.y + radius * sin(i * angle)) / grid) * grid);
    }
}

TEST(stars_with_holes) {
    static drawing d;
    rng random = {2};
    size_t cases = case_count(150), valid = 0;
    for (size_t i = 0; i < cases; i++) {
        double grid = i % 2 ? 1 : 0x1p-20, far = i % 3 ? 0 : 1e9;
        d.count = d.rings = 0;
        add_star(&d, &random, V(far, far), 40, 90, random_int(&random, 8, 120), grid);
        for (int row = -2; row <= 2; row++) {
            for (int column = -2; column <= 2; column++) {
                if (random_int(&random, 0, 2) == 0) {
                    add_star(&d, &random, V(far + 10 * column, far + 10 * row), 2, 5.3,
                             random_int(&random, 3, 9), grid);
                }
            }
        }
        abut_status status;
        bool geos_valid = check_against_geos(&d, &status);
        assert_true(geos_valid || grid == 1 || status != ABUT_OK);
        valid += geos_valid;
    }
    assert_true(valid > cases / 2);
}

// Moves vertices at random, and keeps each move that GEOS finds valid. That gives outlines with
// narrow, twisting passages.
TEST(crumpled_outlines) {
    static drawing d;
    rng random = {3};
    for (size_t i = 0; i < case_count(100); i++) {
        int size = random_int(&random, 4, 12);
        d.count = d.rings = 0;
        add_star(&d, &random, V(0, 0), size, size, 4 * size, 1);
        for (int move = 0; move < 300; move++) {
            abut_vec *point = &d.points[random_int(&random, 0, (int)d.count - 1)], old = *point;
            point->x += random_int(&random, -3, 3);
            point->y += random_int(&random, -3, 3);
            GEOSGeometry *polygon = geos_polygon(&d);
            *point = GEOSisValid(polygon) == 1 ? *point : old;
            GEOSGeom_destroy(polygon);
        }
        abut_status status;
        assert_true(check_against_geos(&d, &status));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scribbles_on_a_tiny_grid),
                                       cmocka_unit_test(stars_with_holes),
                                       cmocka_unit_test(crumpled_outlines)};
    initGEOS(NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    finishGEOS();
    return failures;
}
