// The queries checked against the GEOS geometry library, which is given the shapes' input vertices.
// GEOS has no arcs, so it measures the cores (the shapes without their radii), and the radii are
// taken off afterwards.
#include "narrow/scene.h"

#include <geos_c.h>

static GEOSGeometry *point_at(ref_vec at) {
    return GEOSGeom_createPointFromXY((double)at.x, (double)at.y);
}

static GEOSGeometry *hull_of(const ref_vec *points, int count) {
    GEOSGeometry *members[REF_VERTICES * REF_VERTICES];
    for (int i = 0; i < count; i++) {
        members[i] = point_at(points[i]);
    }
    GEOSGeometry *all = GEOSGeom_createCollection(GEOS_MULTIPOINT, members, (unsigned)count);
    GEOSGeometry *hull = GEOSConvexHull(all);
    GEOSGeom_destroy(all);
    assert_non_null(hull);
    return hull;
}

// Returns the distance between two geometries, and destroys both.
static double distance_between(GEOSGeometry *a, GEOSGeometry *b) {
    double distance = NAN;
    assert_int_equal(GEOSDistance(a, b, &distance), 1);
    GEOSGeom_destroy(a);
    GEOSGeom_destroy(b);
    return distance;
}

// The least distance between `part` and `b`, less their radii, while `part` moves from one offset
// to another.
static double swept_gap_of(const ref_part *part, ref_vec from, ref_vec to, const ref_figure *b) {
    ref_vec points[2 * REF_VERTICES];
    for (int i = 0; i < 2 * part->count; i++) {
        points[i] = ref_sub(part->points[i / 2], ref_scale(i % 2 ? from : to, -1));
    }
    double gap = INFINITY;
    for (const ref_part *other = b->parts; other < b->parts + b->count; other++) {
        double cores = distance_between(hull_of(points, 2 * part->count),
                                        hull_of(other->points, other->count));
        gap = fmin(gap, cores - (double)(part->radius + other->radius));
    }
    return gap;
}

static double swept_gap(const scene *s, ref_vec from, ref_vec to) {
    double gap = INFINITY;
    for (int i = 0; i < s->a.figure.count; i++) {
        gap = fmin(gap, swept_gap_of(&s->a.figure.parts[i], from, to, &s->b.figure));
    }
    return gap;
}

// The penetration depth of two convex cores that meet: the distance from the origin to their
// Minkowski boundary.
static double core_depth(const ref_part *a, const ref_part *b) {
    ref_vec points[REF_VERTICES * REF_VERTICES];
    for (int i = 0; i < a->count * b->count; i++) {
        points[i] = ref_sub(b->points[i / a->count], a->points[i % a->count]);
    }
    GEOSGeometry *hull = hull_of(points, a->count * b->count);
    double depth = GEOSGeomTypeId(hull) != GEOS_POLYGON
                       ? 0
                       : distance_between(GEOSBoundary(hull), point_at((ref_vec){0, 0}));
    GEOSGeom_destroy(hull);
    return depth;
}

static bool interiors_meet(const ref_part *a, const ref_part *b) {
    GEOSGeometry *core_a = hull_of(a->points, a->count), *core_b = hull_of(b->points, b->count);
    bool meet = GEOSRelatePattern(core_a, core_b, "T********") == 1;
    GEOSGeom_destroy(core_a);
    GEOSGeom_destroy(core_b);
    return meet;
}

static const char *contact_agrees(const scene *s, double gap) {
    abut_contact contact = abut_collide(PAIR_OF(s));
    const ref_part *a = s->a.figure.parts, *b = s->b.figure.parts;
    double radius = (double)(a->radius + b->radius);
    if (s->convex) {
        gap -= gap == -radius ? core_depth(a, b) : 0;
        CLAIM(fabs(contact.depth - fmax(-gap, 0)) <= s->tolerance);
    }
    bool hit = abut_overlap(PAIR_OF(s)).hit;
    CLAIM(fabs(gap) <= s->noise || hit == (gap < 0));
    if (s->convex && s->whole && radius == 0 &&
        (ref_has_area(&s->a.figure) || ref_has_area(&s->b.figure))) {
        CLAIM(hit == interiors_meet(a, b));
    }
    ref_vec push = ref_of(contact.push);
    CLAIM(!contact.hit || fabs(swept_gap(s, push, push)) <= s->tolerance);
    return NULL;
}

static const char *cast_agrees(const scene *s) {
    abut_hit hit = abut_cast(&s->a.shape, s->pose_a, s->delta, &s->b.shape, s->pose_b);
    ref_vec start = {0, 0}, stop = ref_scale(ref_of(s->delta), hit.t);
    CLAIM(hit.inside || swept_gap(s, start, stop) >= -s->tolerance);
    CLAIM(!hit.hit || swept_gap(s, stop, stop) <= s->tolerance);
    // GEOS gives a distance of zero for cores that cross, however deeply. So the depth of the swept
    // core is measured separately, to catch a cast that went through `b`.
    if (s->convex && !hit.inside && ref_has_area(&s->b.figure)) {
        ref_part swept = s->a.figure.parts[0];
        for (int i = 0; i < swept.count && 2 * swept.count <= REF_VERTICES; i++) {
            swept.points[swept.count + i] = ref_sub(swept.points[i], ref_scale(stop, -1));
        }
        swept.count *= 2;
        CLAIM(swept.count > REF_VERTICES ||
              swept_gap(s, start, stop) > -(double)(swept.radius + s->b.figure.parts[0].radius) ||
              core_depth(&swept, s->b.figure.parts) <= s->tolerance);
    }
    return NULL;
}

static bool is_plain_area(const ref_figure *figure) {
    for (int i = 0; i < figure->count; i++) {
        if (figure->parts[i].radius > 0) {
            return false;
        }
    }
    return ref_has_area(figure);
}

// Checks a ray against the union of b's parts, because no single part shows that a point on an
// internal edge is inside. GEOS's union is exact for parts on whole pixels that do not cross.
static const char *internal_edges_agree(const scene *s) {
    GEOSGeometry *parts[REF_PARTS];
    for (int i = 0; i < s->b.figure.count; i++) {
        parts[i] = hull_of(s->b.figure.parts[i].points, s->b.figure.parts[i].count);
    }
    GEOSGeometry *collection =
        GEOSGeom_createCollection(GEOS_GEOMETRYCOLLECTION, parts, (unsigned)s->b.figure.count);
    GEOSGeometry *solid = GEOSUnaryUnion(collection);
    abut_hit hit = abut_ray(s->pose_a.at, s->delta, &s->b.shape, s->pose_b);
    ref_vec path[] = {{0, 0}, ref_scale(ref_of(s->delta), floor(hit.t * 64) / 64)};
    GEOSGeometry *start = hull_of(path, 1), *travelled = hull_of(path, 2);
    bool inside = GEOSRelatePattern(start, solid, "T********") == 1;
    bool entered = GEOSRelatePattern(travelled, solid, "T********") == 1;
    GEOSGeom_destroy(collection);
    GEOSGeom_destroy(solid);
    GEOSGeom_destroy(start);
    GEOSGeom_destroy(travelled);
    CLAIM(hit.inside == inside);
    CLAIM(inside || !entered);
    return NULL;
}

static const char *geos_agrees(const scene *s) {
    double gap = swept_gap(s, (ref_vec){0, 0}, (ref_vec){0, 0});
    CLAIM(fabs(abut_distance(PAIR_OF(s)).distance - fmax(gap, 0)) <= s->tolerance);
    const char *claim = contact_agrees(s, gap);
    if (!claim && s->whole && s->kind_b > KIND_COMPOUND && is_plain_area(&s->b.figure)) {
        claim = internal_edges_agree(s);
    }
    return claim ? claim : cast_agrees(s);
}

TEST(all_pairs_agree_with_geos) { check_scenes(geos_agrees, KIND_COUNT, 3000000000, 4000); }

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(all_pairs_agree_with_geos)};
    initGEOS(print_message, print_error);
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    finishGEOS();
    return failed;
}
