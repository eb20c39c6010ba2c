#include "narrow/union/internal_corners.h"

#include "base/heap.h"
#include "base/memory.h"
#include "narrow/convex/signed_distance.h"

// A side of a wedge: a direction in which a rim leaves the origin.
typedef struct spoke {
    abut_vec direction, normal;
    bool opens; // The wedge lies clockwise from it. Otherwise the wedge ends here.
    bool curved;
} spoke;

typedef void (*spoke_visitor)(void *context, const spoke *side);

// Grows with the angle from `from` clockwise to `to`: a quarter turn is 1, and a full one 4.
static double quarter_turns(abut_vec from, abut_vec to) {
    double along = vec_dot(from, to), across = vec_cross(from, to);
    double share = along / (fabs(along) + fabs(across));
    return across >= 0 ? 1 - share : 3 + share;
}

static void round_spokes(const ab_convex *a, const ab_convex *b, double rounding,
                         spoke_visitor visit, void *context) {
    ab_gap gap;
    ab_measure_gap(a, b, &gap);
    if (fabs(gap_depth(&gap, a, b)) > rounding) {
        return;
    }
    // The rim is straight on a side only if an edge of it runs on there.
    abut_vec tangent = vec_tangent(gap.normal);
    spoke ahead = {tangent, gap.normal, true, true};
    spoke behind = {vec_neg(tangent), gap.normal, false, true};
    ab_rim rim;
    rim_begin(&rim, a, b);
    while (rim_next(&rim)) {
        abut_vec direction = vec_unit(rim.current.edge);
        if (vec_dot(direction, tangent) > 0 &&
            fabs(vec_cross(direction, tangent)) <= AB_ANGLE_NOISE) {
            ahead.curved &= vec_dot(rim.current.to, tangent) <= rounding;
            behind.curved &= vec_dot(rim.current.from, tangent) >= -rounding;
        }
    }
    visit(context, &ahead);
    visit(context, &behind);
}

static void find_spokes(const ab_convex *a, const ab_convex *b, double rounding,
                        spoke_visitor visit, void *context) {
    rounding += pair_rounding(a, b);
    if (a->radius + b->radius > 0) {
        round_spokes(a, b, rounding, visit, context);
        return;
    }
    ab_rim rim;
    rim_begin(&rim, a, b);
    while (rim_next(&rim)) {
        abut_vec direction = vec_unit(rim.current.edge), normal = vec_outward(direction);
        double from = vec_dot(rim.current.from, direction), to = vec_dot(rim.current.to, direction);
        if (fabs(vec_dot(rim.current.from, normal)) > rounding || from > rounding ||
            to < -rounding) {
            continue;
        }
        if (to > rounding) {
            visit(context, &(spoke){.direction = direction, .normal = normal, .opens = true});
        }
        if (from < -rounding) {
            visit(context, &(spoke){.direction = vec_neg(direction), .normal = normal});
        }
    }
}

typedef struct wedge {
    double start, end; // In quarter turns from +x.
} wedge;

typedef struct enclosure {
    const ab_convex *point;
    const abut_allocator *allocator;
    double
        rounding; // The largest of any solid that is near, so that all agree on where the point is.
    ab_array wedges;
    wedge next;
    int sides;
} enclosure;

static void add_side(void *context, const spoke *side) {
    enclosure *found = context;
    double angle = quarter_turns(vec(1, 0), side->direction);
    // A curve falls away from its tangent, and leaves a way out beside it.
    double shortfall = side->curved ? 4 * AB_ANGLE_NOISE : 0;
    if (side->opens) {
        found->next.start = angle + shortfall;
    } else {
        found->next.end = angle - shortfall;
    }
    found->sides |= side->opens ? 1 : 2;
}

static bool note_rounding(void *context, const ab_solid *solid) {
    enclosure *found = context;
    found->rounding = greater(found->rounding, pair_rounding(found->point, &solid->convex));
    return true;
}

static bool add_wedge(void *context, const ab_solid *solid) {
    enclosure *found = context;
    found->sides = 0;
    if (convex_has_area(&solid->convex) && !solid_is_one_way(solid)) {
        double more = found->rounding - pair_rounding(found->point, &solid->convex);
        find_spokes(found->point, &solid->convex, more, add_side, found);
    }
    if (found->sides != 3) {
        return true;
    }
    wedge next = found->next;
    next.end += next.end < next.start - AB_ANGLE_NOISE ? 4 : 0;
    wedge *room = ab_array_push(found->allocator, &found->wedges, sizeof *room);
    if (room) {
        *room = next;
    }
    return room != NULL;
}

static bool starts_before(const void *a, const void *b) {
    return ((const wedge *)a)->start < ((const wedge *)b)->start;
}

static bool cover_a_full_turn(wedge *wedges, size_t count) {
    heap_sort(wedges, count, sizeof *wedges, starts_before);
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
    wedge buffer[64];
    enclosure found = {
        .point = point, .allocator = solids->allocator, .wedges = AB_ARRAY_IN(buffer)};
    abut_verdict verdict = {.status = ABUT_OUT_OF_MEMORY};
    // A point that is a rounding from a cell's corner is taken as on it, so the search must reach
    // the other cells there. Near the origin, the point's own rounding is too small for that.
    ab_reach near = {.margin = AB_TOUCH_SHARE * solids->grain};
    ab_search_near(point, solids, &near, note_rounding, &found);
    if (ab_search_near(point, solids, &near, add_wedge, &found)) {
        verdict = (abut_verdict){.hit = cover_a_full_turn(found.wedges.items, found.wedges.count)};
    }
    ab_array_free(found.allocator, &found.wedges, sizeof(wedge));
    return verdict;
}

// Where the way back is free, the first spoke on either hand from there is an exposed face, and
// every other spoke lies within the solid or behind it. A shape that starts at the corner has no
// way back, so each of its spokes is tested against the other wedges.
typedef struct face_search {
    const ab_posed *a;
    const ab_solids *b;
    bool at_start;
    abut_vec back;
    double rounding;
    const ab_source *visiting;
    uint32_t visiting_part;
    const ab_source *struck; // Null for a shape without area, which has no channels.
    abut_vec struck_normal;
    bool struck_is_open;
    struct {
        double angle;
        abut_vec normal;
        ab_source source;
        uint32_t part_a;
    } nearest[2];
} face_search;

typedef struct spoke_test {
    const spoke *side;
    const ab_source *source; // The solid whose spoke it is.
    double rounding;
    abut_vec wedge[2]; // Where the wedge at hand opens and ends.
} spoke_test;

static void note_side(void *context, const spoke *side) {
    ((spoke_test *)context)->wedge[side->opens ? 0 : 1] = side->direction;
}

static bool leaves_spoke_open(void *context, const ab_solid *a, const ab_solid *b) {
    spoke_test test = *(const spoke_test *)context;
    bool is_thin = !convex_has_area(&a->convex);
    if (!solid_is_one_way(b) && (!is_thin || convex_has_area(&b->convex))) {
        find_spokes(&a->convex, &b->convex, test.rounding, note_side, &test);
    }
    if (vec_is_zero(test.wedge[0]) || vec_is_zero(test.wedge[1])) {
        return true;
    }
    // Between wedges that only meet, a shape with area has a channel and one without has a seam.
    // So has a solid without area, between the pieces of the shape.
    bool same_solid = source_equal(&b->source, test.source);
    double lean = is_thin || (same_solid && !convex_has_area(&b->convex)) ? 2 * AB_ANGLE_NOISE : 0;
    // A curve falls away from its tangent, and is open or covered on that side of it.
    if (is_thin && test.side->curved) {
        lean = same_solid ? 0 : -lean;
    }
    double angle =
        quarter_turns(test.wedge[0], vec_along(test.side->direction, test.side->normal, lean));
    return angle < AB_ANGLE_NOISE ||
           angle > quarter_turns(test.wedge[0], test.wedge[1]) - AB_ANGLE_NOISE;
}

static bool is_open(const face_search *search, const spoke *side) {
    spoke_test test = {.side = side, .source = search->visiting, .rounding = search->rounding};
    return ab_search_pairs(search->a, search->b, &(ab_reach){.margin = search->rounding},
                           leaves_spoke_open, &test);
}

static void rank_spoke(void *context, const spoke *side) {
    face_search *search = context;
    if (search->struck && vec_equal(side->normal, search->struck_normal) &&
        source_equal(search->visiting, search->struck) && is_open(search, side)) {
        search->struck_is_open = true;
    }
    if (search->at_start && !is_open(search, side)) {
        return;
    }
    double angle = side->opens ? quarter_turns(search->back, side->direction)
                               : quarter_turns(side->direction, search->back);
    angle = angle > 4 - AB_ANGLE_NOISE ? 0 : angle;
    size_t hand = side->opens ? 0 : 1;
    if (angle < search->nearest[hand].angle ||
        (angle == search->nearest[hand].angle &&
         source_before(search->visiting, &search->nearest[hand].source))) {
        search->nearest[hand].angle = angle;
        search->nearest[hand].normal = side->normal;
        search->nearest[hand].source = *search->visiting;
        search->nearest[hand].part_a = search->visiting_part;
    }
}

static bool rank_solid(void *context, const ab_solid *a, const ab_solid *b) {
    face_search *search = context;
    if (!solid_is_one_way(b)) {
        search->visiting = &b->source;
        search->visiting_part = a->source.part;
        find_spokes(&a->convex, &b->convex, search->rounding, rank_spoke, search);
    }
    return true;
}

bool ab_exposed_face(const ab_posed *a, abut_vec delta, const ab_solids *b, double rounding,
                     bool at_start, abut_vec *normal, ab_source *source, uint32_t *part_a) {
    face_search search = {.a = a,
                          .b = b,
                          .at_start = at_start,
                          .back = vec_neg(vec_unit(delta)),
                          .rounding = rounding,
                          .struck = shape_has_area(a->shape) ? source : NULL,
                          .struck_normal = *normal,
                          .nearest = {{.angle = INFINITY}, {.angle = INFINITY}}};
    ab_search_pairs(a, b, &(ab_reach){.margin = rounding}, rank_solid, &search);
    // The face that was struck may be the side of a channel, behind a solid that is only brushed.
    if (search.struck_is_open && vec_dot(*normal, search.back) > AB_ANGLE_NOISE) {
        return true;
    }
    // Of two faces that both oppose the move, the one that turns it less lets it slide on.
    double least = INFINITY;
    for (size_t hand = 0; hand < 2; hand++) {
        double opposition = vec_dot(search.nearest[hand].normal, search.back);
        if (opposition > AB_ANGLE_NOISE && opposition < least) {
            least = opposition;
            *normal = search.nearest[hand].normal;
            *source = search.nearest[hand].source;
            *part_a = search.nearest[hand].part_a;
        }
    }
    return least < INFINITY;
}
