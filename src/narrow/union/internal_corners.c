// Internal corners: points where several solids meet.
//
// When a piece touches a solid, their Minkowski boundary passes through the origin. The boundary
// leaves the origin in two directions, which are the "sides" of a wedge. A move into the wedge
// would make the piece overlap the solid. The queries compare the angles of these sides.
#include "narrow/union/internal_corners.h"

#include "base/heap.h"
#include "base/memory.h"
#include "narrow/convex/signed_distance.h"
#include "narrow/union/piece_search.h"

// A direction in which a Minkowski boundary leaves the origin, and the outward normal there.
typedef struct wedge_side {
    abut_vec direction, normal;
    bool opens;  // The wedge lies clockwise from this side. If false, it lies anticlockwise.
    bool curved; // The boundary is an arc here, and `direction` is its tangent.
} wedge_side;

typedef void (*wedge_side_visitor)(void *context, const wedge_side *side);

// A cheap stand-in for the clockwise angle from `from` to `to`, which sorts as the angle does. A
// quarter turn is 1, and a full turn is 4.
static double pseudo_angle(abut_vec from, abut_vec to) {
    double along = vec_dot(from, to), across = vec_cross(from, to);
    double fraction = along / (fabs(along) + fabs(across));
    return across >= 0 ? 1 - fraction : 3 + fraction;
}

// A boundary with a radius has no corners, so its wedge is the half-plane behind its tangent.
static void visit_rounded_wedge_sides(const ab_convex *a, const ab_convex *b, double rounding,
                                      wedge_side_visitor visit, void *context) {
    ab_signed_distance measured;
    ab_measure_signed_distance(a, b, &measured);
    if (fabs(penetration_depth(&measured, a, b)) > rounding) {
        return;
    }
    // A side is curved unless a straight edge of the boundary runs on from the origin that way.
    abut_vec tangent = vec_tangent(measured.normal);
    wedge_side ahead = {tangent, measured.normal, true, true};
    wedge_side behind = {vec_neg(tangent), measured.normal, false, true};
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    while (boundary_next(&boundary)) {
        abut_vec direction = vec_unit(boundary.current.edge);
        if (vec_dot(direction, tangent) > 0 &&
            fabs(vec_cross(direction, tangent)) <= AB_ANGLE_NOISE) {
            ahead.curved &= vec_dot(boundary.current.to, tangent) <= rounding;
            behind.curved &= vec_dot(boundary.current.from, tangent) >= -rounding;
        }
    }
    visit(context, &ahead);
    visit(context, &behind);
}

// Visits the sides of the wedge of `a` against `b`, if their boundary is within `rounding` of the
// origin.
static void visit_wedge_sides(const ab_convex *a, const ab_convex *b, double rounding,
                              wedge_side_visitor visit, void *context) {
    rounding += pair_rounding(a, b);
    if (a->radius + b->radius > 0) {
        visit_rounded_wedge_sides(a, b, rounding, visit, context);
        return;
    }
    ab_boundary boundary;
    boundary_begin(&boundary, a, b);
    while (boundary_next(&boundary)) {
        abut_vec direction = vec_unit(boundary.current.edge), normal = vec_outward(direction);
        double from = vec_dot(boundary.current.from, direction),
               to = vec_dot(boundary.current.to, direction);
        if (fabs(vec_dot(boundary.current.from, normal)) > rounding || from > rounding ||
            to < -rounding) {
            continue;
        }
        if (to > rounding) {
            visit(context, &(wedge_side){.direction = direction, .normal = normal, .opens = true});
        }
        if (from < -rounding) {
            visit(context, &(wedge_side){.direction = vec_neg(direction), .normal = normal});
        }
    }
}

typedef struct wedge_angles {
    double start, end; // Values of pseudo_angle(), clockwise from +x.
} wedge_angles;

typedef struct enclosure_search {
    const ab_convex *point;
    const abut_allocator *allocator;
    // The largest rounding error of any nearby solid, so that all solids use the same tolerance.
    double rounding;
    ab_array wedges;
    wedge_angles next; // The wedge of the solid being visited.
    int sides;         // Which sides of `next` were found: 1 for the start, plus 2 for the end.
} enclosure_search;

static void record_wedge_angle(void *context, const wedge_side *side) {
    enclosure_search *found = context;
    double angle = pseudo_angle(vec(1, 0), side->direction);
    // An arc curves away from its tangent and leaves a sliver uncovered, so the wedge is narrowed.
    double shortfall = side->curved ? 4 * AB_ANGLE_NOISE : 0;
    if (side->opens) {
        found->next.start = angle + shortfall;
    } else {
        found->next.end = angle - shortfall;
    }
    found->sides |= side->opens ? 1 : 2;
}

static bool record_largest_rounding(void *context, const ab_solid *solid) {
    enclosure_search *found = context;
    found->rounding = greater(found->rounding, pair_rounding(found->point, &solid->convex));
    return true;
}

static bool add_enclosing_wedge(void *context, const ab_solid *solid) {
    enclosure_search *found = context;
    found->sides = 0;
    if (convex_has_area(&solid->convex) && !solid_is_one_way(solid)) {
        double more = found->rounding - pair_rounding(found->point, &solid->convex);
        visit_wedge_sides(found->point, &solid->convex, more, record_wedge_angle, found);
    }
    if (found->sides != 3) {
        return true;
    }
    wedge_angles next = found->next;
    next.end += next.end < next.start - AB_ANGLE_NOISE ? 4 : 0;
    wedge_angles *room = ab_array_push(found->allocator, &found->wedges, sizeof *room);
    if (room) {
        *room = next;
    }
    return room != NULL;
}

static bool wedge_starts_before(const void *a, const void *b) {
    return ((const wedge_angles *)a)->start < ((const wedge_angles *)b)->start;
}

static bool wedges_cover_full_turn(wedge_angles *wedges, size_t count) {
    heap_sort(wedges, count, sizeof *wedges, wedge_starts_before);
    // A wedge that ends beyond a full turn also covers the first directions.
    double covered = -4;
    for (size_t i = 0; i < count; i++) {
        covered = greater(covered, wedges[i].end - 4);
    }
    for (size_t i = 0; i < count; i++) {
        if (wedges[i].start > covered + AB_ANGLE_NOISE) {
            return false;
        }
        covered = greater(covered, wedges[i].end);
    }
    return count > 0;
}

abut_verdict ab_point_enclosed(const ab_convex *point, const ab_solids *solids) {
    wedge_angles buffer[64];
    enclosure_search found = {
        .point = point, .allocator = solids->allocator, .wedges = AB_ARRAY_IN(buffer)};
    abut_verdict verdict = {.status = ABUT_OUT_OF_MEMORY};
    // A point within a rounding error of a cell's corner counts as on the corner, so the search
    // must reach the other cells there. Near the origin, the point's own padding is too small for
    // that.
    ab_reach reach = {.margin = AB_TOUCH_FRACTION * solids->grain};
    ab_search_near(point, solids, &reach, record_largest_rounding, &found);
    if (ab_search_near(point, solids, &reach, add_enclosing_wedge, &found)) {
        verdict =
            (abut_verdict){.hit = wedges_cover_full_turn(found.wedges.items, found.wedges.count)};
    }
    ab_array_free(found.allocator, &found.wedges, sizeof(wedge_angles));
    return verdict;
}

// The search for the exposed face at a corner. The direction back along the move is free, because
// the shape came from there. So the nearest wedge side clockwise from that direction, and the
// nearest anticlockwise, are exposed faces. Every other side is inside the union or behind it. A
// shape that starts at the corner has no direction known to be free, so each side is tested against
// all the wedges.
typedef struct exposed_face_search {
    const ab_posed *a;
    const ab_solids *b;
    bool at_start;
    abut_vec back; // The unit vector opposite to the move.
    double rounding;
    const ab_source *visiting; // The solid whose sides are being visited.
    uint32_t visiting_part;
    // The solid that was hit. Null for a thin shape: it fits no channel.
    const ab_source *hit_source;
    abut_vec hit_normal;
    bool hit_face_is_exposed;
    struct {
        double angle;
        abut_vec normal;
        ab_source source;
        uint32_t part_a;
    } nearest[2]; // The nearest side clockwise from `back`, and the nearest anticlockwise.
} exposed_face_search;

typedef struct exposure_test {
    const wedge_side *side;
    const ab_source *source; // The solid that `side` belongs to.
    double rounding;
    abut_vec wedge[2]; // The first and last direction of the wedge that `side` is tested against.
} exposure_test;

static void record_wedge_direction(void *context, const wedge_side *side) {
    ((exposure_test *)context)->wedge[side->opens ? 0 : 1] = side->direction;
}

// Returns false, which ends the search, if the wedge of this pair covers the side being tested.
static bool leaves_side_exposed(void *context, const ab_solid *a, const ab_solid *b) {
    exposure_test test = *(const exposure_test *)context;
    bool is_thin = !convex_has_area(&a->convex);
    if (!solid_is_one_way(b) && (!is_thin || convex_has_area(&b->convex))) {
        visit_wedge_sides(&a->convex, &b->convex, test.rounding, record_wedge_direction, &test);
    }
    if (vec_is_zero(test.wedge[0]) || vec_is_zero(test.wedge[1])) {
        return true;
    }
    // Where two wedges meet without overlapping, a piece with area fits exactly between the solids,
    // and the side is exposed. A thin piece is on an internal edge there, and so is a thin solid
    // between two pieces of the shape. For those cases the direction is tilted slightly outwards,
    // so that the neighbouring wedge covers it.
    bool same_solid = source_equal(&b->source, test.source);
    double lean = is_thin || (same_solid && !convex_has_area(&b->convex)) ? 2 * AB_ANGLE_NOISE : 0;
    // An arc curves inwards from its tangent, so it is tested against other solids with an inward
    // tilt.
    if (is_thin && test.side->curved) {
        lean = same_solid ? 0 : -lean;
    }
    double angle =
        pseudo_angle(test.wedge[0], vec_along(test.side->direction, test.side->normal, lean));
    return angle < AB_ANGLE_NOISE ||
           angle > pseudo_angle(test.wedge[0], test.wedge[1]) - AB_ANGLE_NOISE;
}

static bool is_side_exposed(const exposed_face_search *search, const wedge_side *side) {
    exposure_test test = {.side = side, .source = search->visiting, .rounding = search->rounding};
    return ab_search_pairs(search->a, search->b, &(ab_reach){.margin = search->rounding},
                           leaves_side_exposed, &test);
}

static void rank_wedge_side(void *context, const wedge_side *side) {
    exposed_face_search *search = context;
    if (search->hit_source && vec_equal(side->normal, search->hit_normal) &&
        source_equal(search->visiting, search->hit_source) && is_side_exposed(search, side)) {
        search->hit_face_is_exposed = true;
    }
    if (search->at_start && !is_side_exposed(search, side)) {
        return;
    }
    double angle = side->opens ? pseudo_angle(search->back, side->direction)
                               : pseudo_angle(side->direction, search->back);
    angle = angle > 4 - AB_ANGLE_NOISE ? 0 : angle;
    size_t slot = side->opens ? 0 : 1;
    if (angle < search->nearest[slot].angle ||
        (angle == search->nearest[slot].angle &&
         source_before(search->visiting, &search->nearest[slot].source))) {
        search->nearest[slot].angle = angle;
        search->nearest[slot].normal = side->normal;
        search->nearest[slot].source = *search->visiting;
        search->nearest[slot].part_a = search->visiting_part;
    }
}

static bool rank_sides_of_pair(void *context, const ab_solid *a, const ab_solid *b) {
    exposed_face_search *search = context;
    if (!solid_is_one_way(b)) {
        search->visiting = &b->source;
        search->visiting_part = a->source.part;
        visit_wedge_sides(&a->convex, &b->convex, search->rounding, rank_wedge_side, search);
    }
    return true;
}

bool ab_find_exposed_face(const ab_posed *a, abut_vec delta, const ab_solids *b, double rounding,
                          bool at_start, abut_vec *normal, ab_source *source, uint32_t *part_a) {
    exposed_face_search search = {.a = a,
                                  .b = b,
                                  .at_start = at_start,
                                  .back = vec_neg(vec_unit(delta)),
                                  .rounding = rounding,
                                  .hit_source = shape_has_area(a->shape) ? source : NULL,
                                  .hit_normal = *normal,
                                  .nearest = {{.angle = INFINITY}, {.angle = INFINITY}}};
    ab_search_pairs(a, b, &(ab_reach){.margin = rounding}, rank_sides_of_pair, &search);
    // The face that was hit is kept if it is exposed and opposes the move. It need not be the
    // nearest side: it may be the wall of a channel, behind a solid that the shape only brushes.
    if (search.hit_face_is_exposed && vec_dot(*normal, search.back) > AB_ANGLE_NOISE) {
        return true;
    }
    // If both nearest faces oppose the move, chooses the one that opposes it less, so that the
    // shape can slide on.
    double least = INFINITY;
    for (size_t slot = 0; slot < 2; slot++) {
        double opposition = vec_dot(search.nearest[slot].normal, search.back);
        if (opposition > AB_ANGLE_NOISE && opposition < least) {
            least = opposition;
            *normal = search.nearest[slot].normal;
            *source = search.nearest[slot].source;
            *part_a = search.nearest[slot].part_a;
        }
    }
    return least < INFINITY;
}
