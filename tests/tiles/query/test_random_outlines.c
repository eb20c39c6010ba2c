// Compares the outline of random maps, and the exposed sides of their tiles, with the boundary of
// the union that GEOS computes.
#include "tiles/geos_union.h"
#include "tiles/probe.h"

typedef struct face_list {
    abut_vec origin;
    size_t count;
    abut_face faces[8192];
} face_list;

static void keep_face(void *context, const abut_face *face) {
    face_list *list = context;
    assert_true(list->count < COUNT(list->faces));
    abut_face *kept = &list->faces[list->count];
    *kept = *face;
    kept->from = minus(face->from, list->origin);
    kept->to = minus(face->to, list->origin);
    list->count += !face->one_way;
}

// Each solid is grown by this margin, so that the union has no cracks between neighbours.
static double margin(const model *world) { return 2 * world->noise; }

// The union of the solids that are not one-way. When a union is hard to compute, GEOS snaps
// vertices by a fraction of its size, so the huge solids beyond a layer's edges are clipped first.
static GEOSGeometry *solid_union(const model *world) {
    GEOSGeometry *parts[MOST_SOLIDS];
    size_t count = 0;
    for (const model_solid *s = world->solids; s < world->solids + world->solid_count; s++) {
        if (!s->open_count) {
            GEOSGeometry *whole = geos_blob(&s->shape, margin(world));
            double limit = 64 * world->cell.x;
            parts[count++] = GEOSClipByRect(whole, -limit, -limit, limit, limit);
            GEOSGeom_destroy(whole);
        }
    }
    return geos_union(parts, count);
}

static double distance_to_faces(const face_list *list, abut_vec point) {
    double least = INFINITY;
    for (size_t i = 0; i < list->count; i++) {
        least = fmin(least, segment_distance(point, list->faces[i].from, list->faces[i].to));
    }
    return least;
}

// How many solids, not counting one-way solids, are within `reach` of a point.
static int count_near(const model *world, abut_vec point, double reach) {
    int count = 0;
    for (const model_solid *s = world->solids; s < world->solids + world->solid_count; s++) {
        count += !s->open_count && signed_distance(&s->shape, point) < reach;
    }
    return count;
}

// How far the outline may be from the true surface. Chords stay within half a percent of a radius,
// and a radius is at most 9/16 of a cell.
static double accuracy(const model *world) {
    return world->straight ? 20 * margin(world) : 0.004 * world->cell.x;
}

static void check_face(const probe *body, const GEOSGeometry *all, const GEOSGeometry *boundary,
                       const abut_face *face) {
    const model *world = body->world;
    abut_vec edge = minus(face->to, face->from);
    double tolerance = accuracy(world);
    expect(face->from,
           norm(minus(across(face->normal), scaled(edge, 1 / norm(edge)))) * norm(edge) < tolerance,
           "the solid is not on the right");
    for (int i = 0; i < 3 && norm(edge) > 100 * margin(world); i++) {
        abut_vec at = step(face->from, edge, 0.1137 + 0.371 * i);
        if (world->straight) {
            expect(at, geos_distance(boundary, at) < tolerance, "a seam at (%g, %g)", at.x, at.y);
            expect(at, geos_distance(all, step(at, face->normal, -margin(world))) == 0, "no solid");
        } else {
            expect(at,
                   count_near(world, at, tolerance) > 0 && count_near(world, at, -tolerance) == 0,
                   "a face off the surface at (%g, %g)", at.x, at.y);
        }
    }
}

// Checks that points all along the union's boundary lie on some face. Returns the length of the
// boundary within the region.
static double check_boundary(const probe *body, const face_list *list, const GEOSGeometry *boundary,
                             abut_bounds region) {
    GEOSGeometry *cut =
        GEOSClipByRect(boundary, region.min.x, region.min.y, region.max.x, region.max.y);
    double length = 0;
    GEOSLength(cut, &length);
    for (int i = 0; i < 60 && length > 0; i++) {
        GEOSGeometry *point = GEOSInterpolate(cut, length * (i + 0.4321) / 60);
        abut_vec at = {0};
        GEOSGeomGetX(point, &at.x);
        GEOSGeomGetY(point, &at.y);
        GEOSGeom_destroy(point);
        expect(at, distance_to_faces(list, at) < accuracy(body->world), "no face at (%g, %g)", at.x,
               at.y);
    }
    GEOSGeom_destroy(cut);
    return length;
}

static void check_outline(probe *body) {
    static face_list list;
    model *world = body->world;
    abut_bounds region = {scaled(world->cell, -3.0137), scaled(world->cell, 11.0137)};
    if (one_in(&world->random, 2)) {
        region = (abut_bounds){scaled(world->cell, 1.0137), scaled(world->cell, 4.6137)};
    }
    abut_bounds asked = {step(region.min, world->origin, 1), step(region.max, world->origin, 1)};
    list.origin = world->origin;
    list.count = 0;
    assert_ok(abut_map_outline(world->map, &asked, &world->query, keep_face, &list));
    GEOSGeometry *all = solid_union(world), *boundary = GEOSBoundary(all);
    double length = 0, want = check_boundary(body, &list, boundary, region);
    for (const abut_face *face = list.faces; face < list.faces + list.count; face++) {
        check_face(body, all, boundary, face);
        length += norm(minus(face->to, face->from));
        for (const abut_face *next = list.faces; next < list.faces + list.count; next++) {
            expect(face->to,
                   !world->straight || next == face ||
                       norm(minus(face->to, next->from)) > world->noise ||
                       norm(minus(face->normal, next->normal)) > 1e-6,
                   "faces in line at (%g, %g) are not merged", face->to.x, face->to.y);
        }
    }
    expect(region.min,
           !world->straight || fabs(length - want) < 1e-3 * world->cell.x + 2000 * margin(world),
           "the outline is %g long, not %g", length, want);
    GEOSGeom_destroy(all);
    GEOSGeom_destroy(boundary);
}

// The abut_side bits that a normal may count as. A positive `doubt` gives both sides for a normal
// near 45 degrees, and a negative `doubt` gives neither.
static uint32_t sides_of(abut_vec normal, double doubt) {
    uint32_t upright = normal.y < 0 ? ABUT_TOP : ABUT_BOTTOM;
    uint32_t sideways = normal.x < 0 ? ABUT_LEFT : ABUT_RIGHT;
    double lean = fabs(normal.x) - fabs(normal.y);
    return (lean <= doubt ? upright : 0) | (lean > -doubt ? sideways : 0);
}

// Adds to `sure` the sides of a shape that are clearly exposed, and to `maybe` all that could be.
static void find_sides(const model *world, const GEOSGeometry *all, const blob *shape,
                       uint32_t *sure, uint32_t *maybe) {
    for (size_t i = 0; i < shape->count; i++) {
        abut_vec from = shape->corners[i], to = shape->corners[(i + 1) % shape->count];
        abut_vec normal = scaled(across(minus(from, to)), 1 / norm(minus(from, to)));
        abut_vec ends[] = {step(from, normal, 3 * margin(world)),
                           step(to, normal, 3 * margin(world))};
        GEOSGeometry *edge = geos_path(ends, 2), *open = GEOSDifference(edge, all);
        double length = 0;
        GEOSLength(open, &length);
        if (length > 200 * margin(world)) {
            *sure |= sides_of(normal, world->exact ? 0 : -1e-5);
        }
        if (length > 0) {
            *maybe |= sides_of(normal, world->exact ? 0 : 1e-5);
        }
        GEOSGeom_destroy(edge);
        GEOSGeom_destroy(open);
    }
}

static void check_tile_faces(probe *body) {
    model *world = body->world;
    if (!world->straight) {
        return;
    }
    world->query.filter = (abut_filter){0};
    model_place(world);
    GEOSGeometry *all = solid_union(world);
    const model_solid *end = world->solids + world->solid_count;
    for (const model_solid *s = world->solids, *next = s; s < end; s = next) {
        uint32_t sure = 0, maybe = 0;
        for (; next < end && next->tile.layer == s->tile.layer && next->tile.id == s->tile.id &&
               next->tile.cell.x == s->tile.cell.x && next->tile.cell.y == s->tile.cell.y;
             next++) {
            find_sides(world, all, &next->shape, &sure, &maybe);
        }
        abut_tile got = abut_map_tile(world->map, s->tile.layer, s->tile.cell);
        if (s->tile.id) {
            assert_true(got.solid && got.id == s->tile.id && got.one_way == (s->open_count > 0));
            expect(s->shape.corners[0],
                   got.one_way || ((got.faces & sure) == sure && (got.faces | maybe) == maybe),
                   "cell (%d, %d) has faces %u, not %u to %u", got.cell.x, got.cell.y, got.faces,
                   sure, maybe);
        }
    }
    GEOSGeom_destroy(all);
}

TEST(the_outline_is_the_boundary_of_the_union) {
    for_random_bodies(40, 2, ONLY_POINTS, check_outline);
}
TEST(a_tile_has_the_faces_that_lie_on_that_boundary) {
    for_random_bodies(30, 2, ONLY_POINTS, check_tile_faces);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outline_is_the_boundary_of_the_union),
        cmocka_unit_test(a_tile_has_the_faces_that_lie_on_that_boundary),
    };
    return cmocka_run_group_tests(tests, start_geos, stop_geos);
}
