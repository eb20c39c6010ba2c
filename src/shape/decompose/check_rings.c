// Runs the sweep line over each ring alone, to find its direction and whether it crosses itself.
// Then runs it over all rings together, weighted so that the outer ring counts +1 and each hole -1.
// In a valid outline, every area then has the winding number 0 or 1. The rest of the file only
// works out the error message.
#include "shape/decompose/check_rings.h"

// The passes through a point are compared in pairs, so at most this many are taken from each ring.
enum { MOST_RING_PASSES = 32 };

// One pass of a ring through a point.
typedef struct ring_pass {
    abut_vec from, to; // The ring's vertices before and after the point.
    uint32_t edge;     // The edge along which the ring leaves the point.
} ring_pass;

static abut_status report_crossing_edges(const ab_outline *outline, uint32_t a, uint32_t b,
                                         abut_error *error) {
    unsigned first = a < b ? a : b, second = a < b ? b : a;
    unsigned first_end = outline_next(outline, first), second_end = outline_next(outline, second);
    unsigned first_ring = outline->ring_of[first], second_ring = outline->ring_of[second];
#define CROSSING_EDGES_TEXT "the edge from vertex %u to %u crosses the edge from vertex %u to %u"
    if (second_ring == 0) {
        return ab_fail(error, ABUT_SELF_CROSSING,
                       "the outline crosses itself: " CROSSING_EDGES_TEXT, first, first_end, second,
                       second_end);
    }
    if (first_ring == second_ring) {
        return ab_fail(error, ABUT_SELF_CROSSING, "ring %u crosses itself: " CROSSING_EDGES_TEXT,
                       first_ring, first, first_end, second, second_end);
    }
    return ab_fail(error, ABUT_SELF_CROSSING, "ring %u crosses ring %u: " CROSSING_EDGES_TEXT,
                   first_ring, second_ring, first, first_end, second, second_end);
#undef CROSSING_EDGES_TEXT
}

// Lists the passes of a ring through the point `at`, and returns their number.
static size_t find_ring_passes(const ab_sweep_line *sweep_line, uint32_t ring, abut_vec at,
                               ring_pass *passes) {
    const ab_outline *outline = sweep_line->outline;
    uint32_t first = outline->rings[ring].first, end = first + outline->rings[ring].count;
    size_t count = 0;
    for (uint32_t edge = first; edge < end && count < MOST_RING_PASSES; edge++) {
        const ab_line_edge *line = &sweep_line->active.edges[edge];
        abut_vec to = outline_point(outline, outline_next(outline, edge));
        if (vec_equal(to, at) || vec_before(at, line->top) || vec_before(line->bottom, at) ||
            side_of_line_edge(line, at) != 0) {
            continue;
        }
        uint32_t from = edge;
        while (vec_equal(outline_point(outline, from), at)) {
            from = outline_previous(outline, from);
        }
        passes[count++] = (ring_pass){outline_point(outline, from), to, edge};
    }
    return count;
}

// Which side of `path` the direction from `at` to `point` lies on, where `path` passes through `at`
// and may bend there. Returns +1 or -1, or 0 if the direction runs along the path.
static int side_of_pass(const ring_pass *path, abut_vec at, abut_vec point) {
    int before = ab_orient(path->from, at, point), after = ab_orient(at, path->to, point);
    int bend = ab_orient(path->from, at, path->to);
    if (before == after) {
        return before;
    }
    return bend * before < 0 || bend * after < 0 ? -bend : 0;
}

// Fails with a message that names two crossing edges from the last run of the sweep line. If that
// run found only a wrong winding number, the crossing is at a vertex, and is looked for between
// rings `a` and `b`, which may be the same ring.
static abut_status report_ring_crossing(const ab_sweep_line *sweep_line, uint32_t a, uint32_t b,
                                        abut_error *error) {
    const ab_ring_findings *found = &sweep_line->found;
    if (found->crossed) {
        return report_crossing_edges(sweep_line->outline, found->crossing[0], found->crossing[1],
                                     error);
    }
    ring_pass passes[2 * MOST_RING_PASSES] = {0};
    size_t of_a = find_ring_passes(sweep_line, a, found->suspect, passes);
    size_t count =
        of_a + (a == b ? 0 : find_ring_passes(sweep_line, b, found->suspect, passes + of_a));
    for (size_t i = 0; i < of_a; i++) {
        for (size_t j = a == b ? i + 1 : of_a; j < count; j++) {
            if (side_of_pass(&passes[i], found->suspect, passes[j].from) *
                    side_of_pass(&passes[i], found->suspect, passes[j].to) <
                0) {
                return report_crossing_edges(sweep_line->outline, passes[i].edge, passes[j].edge,
                                             error);
            }
        }
    }
    // No two passes cross at this vertex. The rings run along each other for some distance, and
    // then separate on the wrong sides.
    return report_crossing_edges(sweep_line->outline, passes[0].edge,
                                 passes[count ? count - 1 : 0].edge, error);
}

// Whether a ring encloses the first area whose winding number was wrong. By the even-odd rule, it
// does if an odd number of its edges lie left of that area.
static bool ring_holds_wrong_area(const ab_sweep_line *sweep_line, uint32_t ring) {
    const ab_ring *range = &sweep_line->outline->rings[ring];
    abut_vec at = sweep_line->found.wrong_at;
    bool inside = false;
    for (uint32_t edge = range->first; edge < range->first + range->count; edge++) {
        const ab_line_edge *line = &sweep_line->active.edges[edge];
        if (!vec_before(at, line->top) && vec_before(at, line->bottom)) {
            int side = side_of_line_edge(line, at);
            inside ^=
                (side != 0 ? side : side_of_line_edge(line, sweep_line->found.wrong_toward)) <= 0;
        }
    }
    return inside;
}

// The first ring after `ring` that encloses the area whose winding number was wrong.
static uint32_t next_ring_round_wrong_area(const ab_sweep_line *sweep_line, uint32_t ring) {
    do {
        ring++;
    } while (ring + 1 < sweep_line->outline->ring_count &&
             !ring_holds_wrong_area(sweep_line, ring));
    return ring;
}

// Reports the case where each ring is valid alone, but some area is in a hole and outside the outer
// ring, or is in two holes. The two rings at fault are run again with the weights 1 and 2, so that
// each winding number tells which of them an area is in. The rings cross if all of 1, 2 and 3
// occur.
static abut_status report_misplaced_hole(ab_sweep_line *sweep_line, abut_error *error) {
    enum { ONLY_A = 1, ONLY_B = 2, BOTH = 3 };
    uint32_t a = ring_holds_wrong_area(sweep_line, 0) ? next_ring_round_wrong_area(sweep_line, 0)
                                                      : 0,
             b = next_ring_round_wrong_area(sweep_line, a);
    sweep_line->outline->rings[a].weight *= a == 0 ? ONLY_A : -ONLY_A;
    sweep_line->outline->rings[b].weight *= -ONLY_B;
    ab_sweep_line_add_ring(sweep_line, a);
    ab_sweep_line_add_ring(sweep_line, b);
    ab_sweep_line_run(sweep_line, ~(winding_bit(a == 0 ? ONLY_B : BOTH) | winding_bit(-1)));
    uint32_t met = sweep_line->found.windings;
    uint32_t all = winding_bit(ONLY_A) | winding_bit(ONLY_B) | winding_bit(BOTH);
    if (sweep_line->found.crossed || (met & all) == all) {
        return report_ring_crossing(sweep_line, a, b, error);
    }
    if (a == 0) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "ring %u is a hole, but %s the outline, ring 0",
                       (unsigned)b, met & winding_bit(BOTH) ? "surrounds" : "lies outside");
    }
    bool a_is_inner = met & winding_bit(ONLY_B);
    return ab_fail(error, ABUT_BAD_ARGUMENT, "ring %u is a hole inside another hole, ring %u",
                   (unsigned)(a_is_inner ? a : b), (unsigned)(a_is_inner ? b : a));
}

abut_status ab_check_rings(ab_sweep_line *sweep_line, abut_error *error) {
    const ab_outline *outline = sweep_line->outline;
    uint32_t empty_or_solid = winding_bit(0) | winding_bit(1);
    for (uint32_t i = 0; i < outline->ring_count; i++) {
        outline->rings[i].weight = 1;
        ab_sweep_line_add_ring(sweep_line, i);
        if (!ab_sweep_line_run(sweep_line, empty_or_solid | winding_bit(-1))) {
            return report_ring_crossing(sweep_line, i, i, error);
        }
        uint32_t met = sweep_line->found.windings;
        int32_t clockwise = !!(met & winding_bit(1)) - !!(met & winding_bit(-1));
        outline->rings[i].weight = i == 0 ? clockwise : -clockwise;
    }
    if (outline->ring_count == 1) {
        return ABUT_OK;
    }
    for (uint32_t i = 0; i < outline->ring_count; i++) {
        ab_sweep_line_add_ring(sweep_line, i);
    }
    if (ab_sweep_line_run(sweep_line, empty_or_solid)) {
        return ABUT_OK;
    }
    return sweep_line->found.crossed ? report_ring_crossing(sweep_line, 0, 0, error)
                                     : report_misplaced_hole(sweep_line, error);
}
