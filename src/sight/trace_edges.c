// Walks the spans clockwise. Each span's blocker is clipped to the circle of sight, and the rest of
// the span becomes an arc. Where one span ends at another distance than the next begins, a shadow
// edge joins them.
//
// Two solids can be flush but for rounding, as turned boxes or isometric tiles are. The span that
// looks through such a crack is a "sliver", and is left out.
#include "sight/trace_edges.h"

#include "base/trig.h"

// No span that covers a wider range of slopes is a sliver, however near the eye its crack is.
#define WIDEST_SIGHT_SLIVER 0x1p-20

typedef struct edge_trace {
    ab_look *look;
    abut_vec chord_turn;
    bool begun;
    // Where the polygon begins and how far it has come. A null blocker is the radius or the cone.
    abut_vec start, end;
    const ab_blocker *start_blocker, *end_blocker;
    bool has_arc;
    abut_vec arc_from, arc_to; // The unit directions of an arc that is not yet written.
} edge_trace;

static void add_sight_edge(edge_trace *trace, abut_vec to, abut_edge_kind kind,
                           const ab_blocker *blocker) {
    abut_sight *sight = trace->look->sight;
    if (vec_equal(trace->end, to)) {
        return;
    }
    abut_sight_edge *edge = ab_array_push(&sight->allocator, &sight->edges, sizeof *edge);
    if (!edge) {
        trace->look->out_of_memory = true;
        return;
    }
    edge->from = trace->end;
    edge->to = trace->end = to;
    edge->kind = kind;
    edge->reserved[0] = edge->reserved[1] = edge->reserved[2] = 0;
    if (blocker) {
        name_source(trace->look->query, &blocker->source, &edge->found);
    } else {
        edge->found = (abut_found){0};
    }
}

static abut_sight_edge *last_sight_edge(const abut_sight *sight) {
    size_t count = sight->edges.count;
    return count > 0 ? (abut_sight_edge *)sight->edges.items + count - 1 : NULL;
}

// Goes on to the start of the next face or arc, by a shadow edge if it is elsewhere. Returns
// whether the polygon was there already, to within rounding.
static bool trace_to_start(edge_trace *trace, abut_vec point, const ab_blocker *blocker) {
    const abut_sight *sight = trace->look->sight;
    double distance = vec_largest(vec_sub(point, sight->eye));
    bool is_there = vec_largest(vec_sub(point, trace->end)) <= sight_tolerance(sight, distance);
    if (!trace->begun && trace->look->has_cone) {
        add_sight_edge(trace, point, ABUT_EDGE_CONE, NULL);
    } else if (!trace->begun) {
        trace->start = trace->end = point;
        trace->start_blocker = blocker;
    } else if (!is_there) {
        bool is_nearer = distance < vec_largest(vec_sub(trace->end, sight->eye));
        add_sight_edge(trace, point, ABUT_EDGE_SHADOW, is_nearer ? blocker : trace->end_blocker);
    }
    trace->begun = true;
    trace->end_blocker = blocker;
    return is_there;
}

static void write_pending_arc(edge_trace *trace) {
    if (!trace->has_arc) {
        return;
    }
    trace->has_arc = false;
    abut_vec eye = trace->look->sight->eye;
    double radius = trace->look->radius;
    trace_to_start(trace, vec_along(eye, trace->arc_from, radius), NULL);
    for (abut_vec next = vec_turned(trace->arc_from, trace->chord_turn);
         vec_cross(next, trace->arc_to) > AB_ANGLE_NOISE;
         next = vec_turned(next, trace->chord_turn)) {
        add_sight_edge(trace, vec_along(eye, next, radius), ABUT_EDGE_RADIUS, NULL);
    }
    add_sight_edge(trace, vec_along(eye, trace->arc_to, radius), ABUT_EDGE_RADIUS, NULL);
}

// Begins or lengthens the pending arc, which never leaves its sector.
static void trace_arc(edge_trace *trace, abut_vec from, abut_vec to) {
    if (!trace->has_arc) {
        trace->arc_from = vec_unit(from);
    }
    trace->has_arc = true;
    trace->arc_to = vec_unit(to);
}

// Whether two blockers are one face, which was added once for each sector or window.
static bool is_same_face(const ab_blocker *a, const ab_blocker *b) {
    return a && b && vec_equal(a->a, b->a) && vec_equal(a->b, b->b) &&
           source_equal(&a->source, &b->source);
}

static bool lies_on_solid(const abut_sight_edge *edge) {
    return edge && (edge->kind == ABUT_EDGE_TILE || edge->kind == ABUT_EDGE_BODY);
}

static void trace_face(edge_trace *trace, abut_vec from, abut_vec to, const ab_blocker *blocker) {
    write_pending_arc(trace);
    bool goes_on = is_same_face(trace->end_blocker, blocker);
    if (!goes_on) {
        trace_to_start(trace, from, blocker);
    }
    abut_sight_edge *last = last_sight_edge(trace->look->sight);
    if (vec_equal(from, to)) {
        return;
    }
    if (goes_on && lies_on_solid(last)) {
        last->to = trace->end = to;
    } else {
        add_sight_edge(trace, to,
                       source_is_body(&blocker->source) ? ABUT_EDGE_BODY : ABUT_EDGE_TILE, blocker);
    }
}

static abut_vec blocker_point(const ab_blocker *blocker, double slope) {
    double fraction = blocker_fraction(blocker, slope);
    return fraction == 1 ? blocker->b
                         : vec_along(blocker->a, vec_sub(blocker->b, blocker->a), fraction);
}

static const ab_blocker *blocker_of_span(const abut_sight *sight, const ab_sight_span *span) {
    return span->blocker == AB_NO_BLOCKER ? NULL
                                          : (ab_blocker *)sight->blockers.items + span->blocker;
}

static void trace_span(edge_trace *trace, const ab_sight_span *span) {
    const ab_blocker *blocker = blocker_of_span(trace->look->sight, span);
    abut_vec low = out_of_sector(span->sector, vec(1, span->slopes.low));
    abut_vec high = out_of_sector(span->sector, vec(1, span->slopes.high));
    if (!blocker) {
        trace_arc(trace, low, high);
        return;
    }
    abut_vec eye = trace->look->sight->eye;
    abut_vec from = blocker_point(blocker, span->slopes.low), a = vec_sub(from, eye);
    abut_vec to = blocker_point(blocker, span->slopes.high), b = vec_sub(to, eye);
    double radius = trace->look->radius, square = radius * radius;
    bool enters = vec_dot(a, a) > square, leaves = vec_dot(b, b) > square;
    if (!enters && !leaves) {
        trace_face(trace, from, to, blocker);
        return;
    }
    // The face's line is inside the circle for `half` on either side of its nearest point.
    abut_vec along = vec_unit(vec_sub(blocker->b, blocker->a));
    double height = vec_cross(a, along), half = sqrt(greater(square - height * height, 0));
    double first = vec_dot(a, along), last = vec_dot(b, along);
    if (greater(first, -half) >= lesser(last, half)) {
        trace_arc(trace, low, high);
        return;
    }
    abut_vec entry = enters ? vec_along(from, along, greater(-half - first, 0)) : from;
    abut_vec exit = leaves ? vec_along(from, along, lesser(half, last) - first) : to;
    if (enters) {
        trace_arc(trace, low, vec_sub(entry, eye));
    }
    trace_face(trace, entry, exit, blocker);
    if (leaves) {
        trace_arc(trace, vec_sub(exit, eye), high);
    }
}

// The widest range of slopes after a span that is only a crack beside the span's blocker.
static double sliver_after(const abut_sight *sight, const ab_sight_span *span) {
    const ab_blocker *blocker = blocker_of_span(sight, span);
    if (!blocker) {
        return 0;
    }
    double depth = vec_largest(vec_sub(blocker_point(blocker, span->slopes.high), sight->eye));
    return depth > 0 ? lesser(2 * sight_tolerance(sight, depth) / depth, WIDEST_SIGHT_SLIVER)
                     : AB_ANGLE_NOISE;
}

static double sight_span_width(const ab_sight_span *span) {
    return span->slopes.high - span->slopes.low;
}

// The last span that cannot be a sliver. In a full circle it comes before the first span.
static const ab_sight_span *last_wide_span(const abut_sight *sight) {
    const ab_sight_span *spans = sight->spans.items;
    size_t last = sight->spans.count - 1;
    while (last > 0 && sight_span_width(&spans[last]) <= WIDEST_SIGHT_SLIVER) {
        last--;
    }
    return &spans[last];
}

static void close_sight_polygon(edge_trace *trace) {
    abut_sight *sight = trace->look->sight;
    if (trace->look->has_cone) {
        add_sight_edge(trace, sight->eye, ABUT_EDGE_CONE, NULL);
        return;
    }
    bool goes_on = is_same_face(trace->end_blocker, trace->start_blocker);
    if (!goes_on) {
        trace_to_start(trace, trace->start, trace->start_blocker);
    }
    abut_sight_edge *first = sight->edges.items, *last = last_sight_edge(sight);
    if (goes_on && last != first && lies_on_solid(first) && lies_on_solid(last)) {
        first->from = last->from;
        sight->edges.count--;
    } else if (last) {
        last->to = trace->start;
    }
}

void ab_trace_sight_edges(ab_look *look) {
    abut_sight *sight = look->sight;
    const ab_sight_span *spans = sight->spans.items;
    if (sight->spans.count == 0) {
        return;
    }
    edge_trace trace = {.look = look, .chord_turn = turn_of(look->chord_angle), .end = sight->eye};
    const ab_sight_span *kept = look->has_cone ? NULL : last_wide_span(sight);
    double skipped = 0;
    for (const ab_sight_span *span = spans; span < spans + sight->spans.count; span++) {
        skipped += sight_span_width(span);
        if (kept && skipped <= WIDEST_SIGHT_SLIVER && skipped <= sliver_after(sight, kept)) {
            continue;
        }
        if (kept && kept->sector != span->sector) {
            write_pending_arc(&trace);
        }
        trace_span(&trace, span);
        kept = span;
        skipped = 0;
    }
    write_pending_arc(&trace);
    close_sight_polygon(&trace);
    if (sight->edges.count < 3) {
        sight->edges.count = 0;
    }
}
