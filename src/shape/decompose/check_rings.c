#include "shape/decompose/check_rings.h"

// Passes through one vertex are compared in pairs, so only this many of a ring are looked at.
enum { MOST_PASSES = 32 };

// A ring on its way through a point.
typedef struct pass {
    abut_vec from, to;
    uint32_t edge; // By which it leaves.
} pass;

static abut_status blame_edges(const ab_outline *outline, uint32_t a, uint32_t b,
                               abut_error *error) {
    unsigned first = a < b ? a : b, second = a < b ? b : a;
    unsigned first_end = outline_next(outline, first), second_end = outline_next(outline, second);
    unsigned first_ring = outline->ring_of[first], second_ring = outline->ring_of[second];
#define EDGES "the edge from vertex %u to %u crosses the edge from vertex %u to %u"
    if (second_ring == 0) {
        return ab_fail(error, ABUT_SELF_CROSSING, "the outline crosses itself: " EDGES, first,
                       first_end, second, second_end);
    }
    if (first_ring == second_ring) {
        return ab_fail(error, ABUT_SELF_CROSSING, "ring %u crosses itself: " EDGES, first_ring,
                       first, first_end, second, second_end);
    }
    return ab_fail(error, ABUT_SELF_CROSSING, "ring %u crosses ring %u: " EDGES, first_ring,
                   second_ring, first, first_end, second, second_end);
#undef EDGES
}

// Lists the passes of a ring through a point.
static size_t find_passes(const ab_sweep *sweep, uint32_t ring, abut_vec at, pass *passes) {
    const ab_outline *outline = sweep->outline;
    uint32_t first = outline->rings[ring].first, end = first + outline->rings[ring].count;
    size_t count = 0;
    for (uint32_t edge = first; edge < end && count < MOST_PASSES; edge++) {
        const ab_front_edge *line = &sweep->front.edges[edge];
        abut_vec to = outline_point(outline, outline_next(outline, edge));
        if (vec_equal(to, at) || vec_before(at, line->top) || vec_before(line->bottom, at) ||
            front_side(line, at) != 0) {
            continue;
        }
        uint32_t from = edge;
        while (vec_equal(outline_point(outline, from), at)) {
            from = outline_previous(outline, from);
        }
        passes[count++] = (pass){outline_point(outline, from), to, edge};
    }
    return count;
}

// Which side of a pass through `at` a point is on, close to `at`: +1, -1, or 0 for along it.
static int side_of_pass(const pass *way, abut_vec at, abut_vec point) {
    int before = ab_orient(way->from, at, point), after = ab_orient(at, way->to, point);
    int bend = ab_orient(way->from, at, way->to);
    if (before == after) {
        return before;
    }
    return bend * before < 0 || bend * after < 0 ? -bend : 0;
}

// Names the edges that the last run found crossing, in ring `a` alone or between `a` and `b`.
static abut_status blame_crossing(const ab_sweep *sweep, uint32_t a, uint32_t b,
                                  abut_error *error) {
    const ab_findings *found = &sweep->found;
    if (found->crossed) {
        return blame_edges(sweep->outline, found->crossing[0], found->crossing[1], error);
    }
    pass passes[2 * MOST_PASSES] = {0};
    size_t of_a = find_passes(sweep, a, found->knot, passes);
    size_t count = of_a + (a == b ? 0 : find_passes(sweep, b, found->knot, passes + of_a));
    for (size_t i = 0; i < of_a; i++) {
        for (size_t j = a == b ? i + 1 : of_a; j < count; j++) {
            if (side_of_pass(&passes[i], found->knot, passes[j].from) *
                    side_of_pass(&passes[i], found->knot, passes[j].to) <
                0) {
                return blame_edges(sweep->outline, passes[i].edge, passes[j].edge, error);
            }
        }
    }
    // They run together for a stretch, and part on the wrong sides.
    return blame_edges(sweep->outline, passes[0].edge, passes[count ? count - 1 : 0].edge, error);
}

// Whether a ring goes round the first wrong area: an odd number of its edges lie to the left.
static bool holds_wrong_area(const ab_sweep *sweep, uint32_t ring) {
    const ab_ring *range = &sweep->outline->rings[ring];
    abut_vec at = sweep->found.wrong_at;
    bool inside = false;
    for (uint32_t edge = range->first; edge < range->first + range->count; edge++) {
        const ab_front_edge *line = &sweep->front.edges[edge];
        if (!vec_before(at, line->top) && vec_before(at, line->bottom)) {
            int side = front_side(line, at);
            inside ^= (side != 0 ? side : front_side(line, sweep->found.wrong_toward)) <= 0;
        }
    }
    return inside;
}

static uint32_t next_holder(const ab_sweep *sweep, uint32_t ring) {
    do {
        ring++;
    } while (ring + 1 < sweep->outline->ring_count && !holds_wrong_area(sweep, ring));
    return ring;
}

// Each ring is sound, but some area is in a hole and outside the outline, or in two holes. Sweeping
// those two rings alone tells whether they cross.
static abut_status blame_hole(ab_sweep *sweep, abut_error *error) {
    enum { ONLY_A = 1, ONLY_B = 2, BOTH = 3 };
    uint32_t a = holds_wrong_area(sweep, 0) ? next_holder(sweep, 0) : 0, b = next_holder(sweep, a);
    sweep->outline->rings[a].weight *= a == 0 ? ONLY_A : -ONLY_A;
    sweep->outline->rings[b].weight *= -ONLY_B;
    ab_sweep_add(sweep, a);
    ab_sweep_add(sweep, b);
    ab_sweep_run(sweep, ~(winding_bit(a == 0 ? ONLY_B : BOTH) | winding_bit(-1)));
    uint32_t met = sweep->found.windings;
    uint32_t all = winding_bit(ONLY_A) | winding_bit(ONLY_B) | winding_bit(BOTH);
    if (sweep->found.crossed || (met & all) == all) {
        return blame_crossing(sweep, a, b, error);
    }
    if (a == 0) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "ring %u is a hole, but %s the outline, ring 0",
                       (unsigned)b, met & winding_bit(BOTH) ? "surrounds" : "lies outside");
    }
    bool a_is_inner = met & winding_bit(ONLY_B);
    return ab_fail(error, ABUT_BAD_ARGUMENT, "ring %u is a hole inside another hole, ring %u",
                   (unsigned)(a_is_inner ? a : b), (unsigned)(a_is_inner ? b : a));
}

abut_status ab_trace_rings(ab_sweep *sweep, abut_error *error) {
    const ab_outline *outline = sweep->outline;
    uint32_t empty_or_solid = winding_bit(0) | winding_bit(1);
    for (uint32_t i = 0; i < outline->ring_count; i++) {
        outline->rings[i].weight = 1;
        ab_sweep_add(sweep, i);
        if (!ab_sweep_run(sweep, empty_or_solid | winding_bit(-1))) {
            return blame_crossing(sweep, i, i, error);
        }
        uint32_t met = sweep->found.windings;
        int32_t clockwise = !!(met & winding_bit(1)) - !!(met & winding_bit(-1));
        outline->rings[i].weight = i == 0 ? clockwise : -clockwise;
    }
    if (outline->ring_count == 1) {
        return ABUT_OK;
    }
    for (uint32_t i = 0; i < outline->ring_count; i++) {
        ab_sweep_add(sweep, i);
    }
    if (ab_sweep_run(sweep, empty_or_solid)) {
        return ABUT_OK;
    }
    return sweep->found.crossed ? blame_crossing(sweep, 0, 0, error) : blame_hole(sweep, error);
}
