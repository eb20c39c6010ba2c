// Sight against GEOS. The reference region is the circle less the shadow of every edge of every
// piece, and the reference lists are the cells and bodies that overlap the polygon.
#include "scenes.h"

#include <geos_c.h>

enum { MOST_SHADOWS = 8192, CIRCLE_QUARTER_CHORDS = 256 };

static GEOSGeometry *polygon_of(const abut_vec *points, size_t count) {
    GEOSCoordSequence *ring = GEOSCoordSeq_create((unsigned)count + 1, 2);
    for (unsigned i = 0; i <= count; i++) {
        abut_vec point = points[i < count ? i : 0];
        GEOSCoordSeq_setXY(ring, i, point.x, point.y);
    }
    return GEOSGeom_createPolygon(GEOSGeom_createLinearRing(ring), NULL, 0);
}

static GEOSGeometry *polygon_of_sight(abut_visible seen) {
    static abut_vec points[MOST_SHADOWS];
    assert_in_range(seen.count, 3, MOST_SHADOWS);
    for (size_t i = 0; i < seen.count; i++) {
        points[i] = seen.edges[i].from;
    }
    return polygon_of(points, seen.count);
}

// Destroys the geometry.
static double take_area(GEOSGeometry *geometry) {
    double area = 0;
    assert_true(geometry && GEOSArea(geometry, &area));
    GEOSGeom_destroy(geometry);
    return area;
}

typedef struct shadows {
    abut_viewer viewer;
    GEOSGeometry *all[MOST_SHADOWS];
    unsigned count;
} shadows;

// The point along a direction that is well outside the circle and the scene.
static abut_vec far_along(const shadows *cast, abut_vec way) {
    double scale = 1000 / hypot(way.x, way.y);
    return V(cast->viewer.at.x + way.x * scale, cast->viewer.at.y + way.y * scale);
}

static void cast_shadows(shadows *cast, abut_piece piece, abut_pose pose) {
    abut_vec eye = cast->viewer.at;
    for (size_t i = 0; i < piece.count; i++) {
        abut_vec a = abut_pose_apply(pose, piece.vertices[i]);
        abut_vec b = abut_pose_apply(pose, piece.vertices[(i + 1) % piece.count]);
        abut_vec to_a = {a.x - eye.x, a.y - eye.y}, to_b = {b.x - eye.x, b.y - eye.y};
        abut_vec far_a = far_along(cast, to_a), far_b = far_along(cast, to_b);
        abut_vec middle = {far_a.x + far_b.x - 2 * eye.x, far_a.y + far_b.y - 2 * eye.y};
        if ((to_a.x * to_b.y > to_a.y * to_b.x) != pose.mirror) { // It faces away from the eye.
            continue;
        }
        const abut_vec corners[] = {a, b, far_b, far_along(cast, middle), far_a};
        assert_true(cast->count < MOST_SHADOWS);
        cast->all[cast->count++] = polygon_of(corners, COUNT(corners));
    }
}

static bool cast_tile_shadows(void *cast, const abut_map_piece *tile) {
    cast_shadows(cast, tile->piece, abut_at(0, 0));
    return true;
}

static GEOSGeometry *reference_region(const scene *at, abut_viewer viewer) {
    static shadows cast;
    cast.viewer = viewer;
    cast.count = 0;
    abut_bounds around = {{viewer.at.x - viewer.radius, viewer.at.y - viewer.radius},
                          {viewer.at.x + viewer.radius, viewer.at.y + viewer.radius}};
    assert_ok(abut_map_pieces(at->map, around, NULL, cast_tile_shadows, &cast));
    for (size_t i = 0; i < at->body_count; i++) {
        abut_pose pose = abut_world_pose(at->world, at->bodies[i]);
        for (size_t k = 0; k < abut_shape_piece_count(&at->shapes[i]); k++) {
            abut_piece piece = abut_shape_piece(&at->shapes[i], k);
            cast_shadows(&cast, piece, pose);
        }
    }
    GEOSGeometry *eye = GEOSGeom_createPointFromXY(viewer.at.x, viewer.at.y);
    GEOSGeometry *region = GEOSBuffer(eye, viewer.radius, CIRCLE_QUARTER_CHORDS);
    GEOSGeometry *parts = GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, cast.all, cast.count);
    GEOSGeometry *dark = GEOSUnaryUnionPrec(parts, 1e-8),
                 *lit = GEOSDifferencePrec(region, dark, 1e-8);
    GEOSGeom_destroy(eye);
    GEOSGeom_destroy(region);
    GEOSGeom_destroy(parts);
    GEOSGeom_destroy(dark);
    return lit;
}

static abut_viewer viewer_off_the_grid(rng *random) {
    abut_viewer viewer = {.radius = random_between(random, 30, 100), .arc_error = 1e-5};
    viewer.at.x = random_between(random, -60, 60);
    viewer.at.y = random_between(random, -60, 60);
    return viewer;
}

TEST(the_region_is_the_circle_less_every_shadow) {
    rng random = {4};
    abut_sight *sight = abut_sight_create(NULL, NULL);
    for (size_t i = 0; i < case_count(48); i++) {
        unsigned with =
            (unsigned)i % 4 | (i & 4 ? WITH_ODD_GRID : 0) | (i & 8 ? WITH_TWO_LAYERS : 0);
        scene at = random_scene(&random, with);
        abut_viewer viewer = viewer_off_the_grid(&random);
        abut_visible seen = abut_world_visible(at.world, &viewer, sight, NULL);
        if (!seen.inside) {
            GEOSGeometry *got = polygon_of_sight(seen), *want = reference_region(&at, viewer);
            assert_int_equal(GEOSisValid(got), 1);
            assert_near(take_area(GEOSSymDifferencePrec(got, want, 1e-8)), 0, 2e-5 * area_of(seen));
            GEOSGeom_destroy(got);
            GEOSGeom_destroy(want);
        }
        destroy_scene(&at);
    }
    abut_sight_destroy(sight);
}

static double area_shared(const GEOSGeometry *region, const abut_vec *points, size_t count) {
    GEOSGeometry *other = polygon_of(points, count);
    double area = GEOSIntersects(region, other) ? take_area(GEOSIntersection(region, other)) : 0;
    GEOSGeom_destroy(other);
    return area;
}

static bool is_cell_lit(abut_visible seen, abut_cell cell) {
    bool lit = false;
    for (size_t i = 0; i < seen.count; i++) {
        abut_tile_ref tile = seen.edges[i].found.tile;
        lit |=
            seen.edges[i].kind == ABUT_EDGE_TILE && tile.cell.x == cell.x && tile.cell.y == cell.y;
    }
    return lit;
}

static void check_cells(const scene *at, abut_sight *sight, abut_visible seen,
                        const GEOSGeometry *region) {
    static abut_cell cells[8192];
    abut_listed listed = abut_sight_cells(sight, at->map, 1, cells, COUNT(cells));
    abut_layer_desc grid = abut_map_layer_info(at->map, 1).desc;
    const abut_vec across[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    size_t next = 0;
    for (int i = 0; i < 80 * 80 && grid.stagger == ABUT_STAGGER_NONE; i++) {
        abut_cell cell = {i % 80 - 40, i / 80 - 40};
        abut_vec corners[4];
        for (size_t k = 0; k < 4; k++) {
            corners[k] =
                abut_map_to_world(at->map, 1, V(cell.x + across[k].x, cell.y + across[k].y));
        }
        bool got = next < listed.count && cells[next].x == cell.x && cells[next].y == cell.y;
        assert_int_equal(got, area_shared(region, corners, 4) > 1e-11 || is_cell_lit(seen, cell));
        next += got;
    }
    assert_true(next == listed.count || grid.stagger != ABUT_STAGGER_NONE);
}

// Adds sensors, which block nothing, and checks which of them are listed.
static void check_bodies(rng *random, const scene *at, const abut_sight *sight,
                         const GEOSGeometry *region) {
    const abut_shape box = abut_box(9, 5);
    abut_body want[60];
    size_t count = 0;
    for (size_t i = 0; i < COUNT(want); i++) {
        abut_body_desc desc = {.shape = &box, .sensor = true, .category = 8};
        desc.pose.at = viewer_off_the_grid(random).at;
        desc.pose.turn = abut_turn((double)i);
        abut_vec corners[4];
        for (size_t k = 0; k < 4; k++) {
            corners[k] = abut_pose_apply(desc.pose, abut_shape_piece(&box, 0).vertices[k]);
        }
        want[count] = abut_world_add(at->world, &desc, NULL);
        count += area_shared(region, corners, 4) > 0;
    }
    abut_found found[COUNT(want)];
    abut_world_query sensors = {.filter = {.ignore = 1, .sense = 8}};
    assert_int_equal(abut_sight_bodies(sight, at->world, found, COUNT(found), &sensors).count,
                     count);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(found[i].body, want[i]);
    }
}

TEST(the_cells_and_bodies_seen_are_those_that_the_region_overlaps) {
    rng random = {5};
    abut_sight *sight = abut_sight_create(NULL, NULL);
    for (size_t i = 0; i < case_count(32); i++) {
        scene at = random_scene(&random, (unsigned)i % 4 | (i & 4 ? WITH_ODD_GRID : 0));
        abut_viewer viewer = viewer_off_the_grid(&random);
        viewer.arc_error = 0;
        abut_visible seen = abut_world_visible(at.world, &viewer, sight, NULL);
        if (!seen.inside) {
            GEOSGeometry *region = polygon_of_sight(seen);
            check_cells(&at, sight, seen, region);
            check_bodies(&random, &at, sight, region);
            GEOSGeom_destroy(region);
        }
        destroy_scene(&at);
    }
    abut_sight_destroy(sight);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_region_is_the_circle_less_every_shadow),
        cmocka_unit_test(the_cells_and_bodies_seen_are_those_that_the_region_overlaps),
    };
    initGEOS(NULL, NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    finishGEOS();
    return failures;
}
