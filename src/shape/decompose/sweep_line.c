// A sweep line that passes over an outline's rings from top to bottom.
//
// At each point that has a vertex, the sweep line removes the edges that arrive from above, sorts
// the edges that go on below, and inserts those with the winding numbers between them. Edges are
// tested for crossing when they become neighbours. Every decision uses exact arithmetic.
#include "shape/decompose/sweep_line.h"

#include "base/heap.h"

typedef struct ab_vertex_event {
    abut_vec at;
    uint32_t vertex;
} ab_vertex_event;

// One or more edges that lie on one another. The edge that goes farthest down represents the whole
// bundle in the sweep-line status.
typedef struct ab_edge_bundle {
    int32_t winding_change; // How the winding number changes across the bundle, from left to right.
    int32_t winding;        // The winding number on the bundle's right.
    uint32_t border;        // The border along the bundle, if `winding_change` is not zero.
} ab_edge_bundle;

// An edge or a bundle that continues below the point being handled.
typedef struct ab_outgoing_edge {
    const ab_line_edge *line;
    uint32_t edge;
    int32_t winding_change;
} ab_outgoing_edge;

// The point that the sweep line is handling. Several vertices may lie on it.
typedef struct event_point {
    abut_vec at;
    uint32_t through;        // The bundle that has the point between its ends, or NO_EDGE.
    uint32_t outgoing_count; // The number of entries in ab_sweep_line::outgoing.
    uint32_t passes;         // How many times rings pass through the point.
    uint32_t ring;           // The ring of the latest pass.
    bool several_rings;
    uint32_t windings; // The set of winding numbers around the point.
    // How many borders arrive from above, and the last one's edge.
    uint32_t borders_above, last_above;
} event_point;

bool ab_sweep_line_begin(ab_sweep_line *sweep_line, const ab_outline *outline,
                         const abut_allocator *allocator) {
    size_t count = outline->count;
    *sweep_line = (ab_sweep_line){.outline = outline};
    sweep_line->active.edges = ab_allocate(allocator, count, sizeof(ab_line_edge));
    sweep_line->events = ab_allocate(allocator, count, sizeof(ab_vertex_event));
    sweep_line->bundles = ab_allocate(allocator, count, sizeof(ab_edge_bundle));
    sweep_line->outgoing = ab_allocate(allocator, count, sizeof(ab_outgoing_edge));
    sweep_line->area.corners = ab_allocate(allocator, count, sizeof(abut_vec));
    // Each vertex starts one edge, and may cut one other edge in two.
    sweep_line->area.borders = ab_allocate(allocator, 2 * count, sizeof(ab_border));
    return sweep_line->active.edges && sweep_line->events && sweep_line->bundles &&
           sweep_line->outgoing && sweep_line->area.corners && sweep_line->area.borders;
}

void ab_sweep_line_free(ab_sweep_line *sweep_line, const abut_allocator *allocator) {
    size_t count = sweep_line->outline->count;
    ab_release(allocator, sweep_line->active.edges, count, sizeof(ab_line_edge));
    ab_release(allocator, sweep_line->events, count, sizeof(ab_vertex_event));
    ab_release(allocator, sweep_line->bundles, count, sizeof(ab_edge_bundle));
    ab_release(allocator, sweep_line->outgoing, count, sizeof(ab_outgoing_edge));
    ab_release(allocator, sweep_line->area.corners, count, sizeof(abut_vec));
    ab_release(allocator, sweep_line->area.borders, 2 * count, sizeof(ab_border));
}

void ab_sweep_line_add_ring(ab_sweep_line *sweep_line, uint32_t ring) {
    const ab_outline *outline = sweep_line->outline;
    uint32_t first = outline->rings[ring].first, end = first + outline->rings[ring].count;
    for (uint32_t i = first; i < end; i++) {
        abut_vec from = outline_point(outline, i);
        abut_vec to = outline_point(outline, outline_next(outline, i));
        bool down = vec_before(from, to);
        sweep_line->active.edges[i] =
            (ab_line_edge){.top = down ? from : to, .bottom = down ? to : from};
        sweep_line->events[sweep_line->event_count++] = (ab_vertex_event){from, i};
    }
}

static bool vertex_event_before(const void *a, const void *b) {
    return vec_before(((const ab_vertex_event *)a)->at, ((const ab_vertex_event *)b)->at);
}

// Sorts from left to right. Of edges that lie on one another, the longest comes first.
static bool outgoing_edge_before(const void *a, const void *b) {
    const ab_line_edge *first = ((const ab_outgoing_edge *)a)->line,
                       *second = ((const ab_outgoing_edge *)b)->line;
    int side = side_of_line_edge(first, second->bottom);
    return side != 0 ? side < 0 : vec_before(second->bottom, first->bottom);
}

// Whether the two ends of `edge` are strictly on opposite sides of the line through `line`.
static bool edge_straddles_line(const ab_line_edge *edge, const ab_line_edge *line) {
    return side_of_line_edge(line, edge->top) * side_of_line_edge(line, edge->bottom) < 0;
}

static void note_if_edges_cross(ab_sweep_line *sweep_line, uint32_t a, uint32_t b) {
    const ab_line_edge *edges = sweep_line->active.edges;
    if (a != NO_EDGE && b != NO_EDGE && edge_straddles_line(&edges[a], &edges[b]) &&
        edge_straddles_line(&edges[b], &edges[a])) {
        sweep_line->found.crossed = true;
        sweep_line->found.crossing[0] = a;
        sweep_line->found.crossing[1] = b;
    }
}

static void count_ring_pass(const ab_sweep_line *sweep_line, event_point *here, uint32_t edge) {
    uint32_t ring = sweep_line->outline->ring_of[edge];
    here->several_rings |= here->passes > 0 && ring != here->ring;
    here->ring = ring;
    here->passes++;
}

// Removes the bundles that touch the point from the sweep-line status, and ends their borders at
// the corner that will be added next. A bundle that passes through the point becomes the first
// outgoing edge.
static void remove_arriving_edges(ab_sweep_line *sweep_line, event_point *here) {
    ab_line_status_seek(&sweep_line->active, here->at);
    for (uint32_t edge; (edge = ab_line_status_take(&sweep_line->active, here->at)) != NO_EDGE;) {
        const ab_edge_bundle *bundle = &sweep_line->bundles[edge];
        here->windings |= winding_bit(bundle->winding);
        if (bundle->winding_change != 0) {
            sweep_line->area.borders[bundle->border].bottom = sweep_line->area.corner_count;
            here->borders_above++;
            here->last_above = edge;
        }
        if (!vec_equal(sweep_line->active.edges[edge].bottom, here->at)) {
            note_if_edges_cross(sweep_line, here->through, edge);
            here->through = edge;
        }
    }
    if (here->through != NO_EDGE) {
        count_ring_pass(sweep_line, here, here->through);
        sweep_line->outgoing[here->outgoing_count++] =
            (ab_outgoing_edge){&sweep_line->active.edges[here->through], here->through,
                               sweep_line->bundles[here->through].winding_change};
    }
}

// Handles an edge that has one end at the point. `weight` is the ring's weight if the ring comes to
// the point along this edge, and the negated weight if the ring leaves along it.
static void add_edge_at_point(ab_sweep_line *sweep_line, event_point *here, uint32_t edge,
                              int32_t weight) {
    const ab_line_edge *line = &sweep_line->active.edges[edge];
    if (!vec_equal(line->bottom, here->at)) {
        sweep_line->outgoing[here->outgoing_count++] = (ab_outgoing_edge){line, edge, weight};
    } else if (here->through != NO_EDGE && !vec_equal(line->top, here->at) &&
               side_of_line_edge(sweep_line->outgoing[0].line, line->top) == 0) {
        // The edge ends here, so it no longer counts in the bundle that passes through the point.
        sweep_line->outgoing[0].winding_change += weight;
    }
}

static void add_vertex_edges(ab_sweep_line *sweep_line, event_point *here, uint32_t vertex) {
    const ab_outline *outline = sweep_line->outline;
    int32_t weight = outline->rings[outline->ring_of[vertex]].weight;
    add_edge_at_point(sweep_line, here, outline_previous(outline, vertex), weight);
    add_edge_at_point(sweep_line, here, vertex, -weight);
    if (!vec_equal(sweep_line->active.edges[vertex].top, sweep_line->active.edges[vertex].bottom)) {
        count_ring_pass(sweep_line, here, vertex);
    }
}

// Sorts the outgoing edges from left to right, and merges those that have the same direction.
static void bundle_outgoing_edges(ab_outgoing_edge *outgoing, event_point *here) {
    heap_sort(outgoing, here->outgoing_count, sizeof *outgoing, outgoing_edge_before);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < here->outgoing_count; i++) {
        if (kept > 0 && side_of_line_edge(outgoing[kept - 1].line, outgoing[i].line->bottom) == 0) {
            outgoing[kept - 1].winding_change += outgoing[i].winding_change;
        } else {
            outgoing[kept++] = outgoing[i];
        }
    }
    here->outgoing_count = kept;
}

// If one border runs straight through the point and no other border touches it, returns that
// border, which needs no corner here. Otherwise returns NO_EDGE.
static uint32_t unbroken_border(const ab_sweep_line *sweep_line, const event_point *here) {
    uint32_t below = 0;
    const ab_line_edge *onward = NULL;
    for (uint32_t i = 0; i < here->outgoing_count; i++) {
        if (sweep_line->outgoing[i].winding_change != 0) {
            onward = sweep_line->outgoing[i].line;
            below++;
        }
    }
    bool straight =
        here->borders_above == 1 && below == 1 &&
        side_of_line_edge(&sweep_line->active.edges[here->last_above], onward->bottom) == 0;
    return straight ? sweep_line->bundles[here->last_above].border : NO_EDGE;
}

// Records the winding number of an area that starts at `at`, right of the line from there to
// `toward`. Remembers the place if this is the first area whose winding number is not allowed.
static void note_area_winding(ab_ring_findings *found, int32_t winding, abut_vec at,
                              abut_vec toward) {
    uint32_t bit = winding_bit(winding);
    if ((winding == 1 || winding == -1) && (found->allowed & bit)) {
        found->allowed &= ~winding_bit(-winding);
    }
    if ((bit & ~found->allowed) && !(found->windings & ~found->allowed)) {
        found->wrong_at = found->suspect = at;
        found->wrong_toward = toward;
    }
    found->windings |= bit;
}

// Inserts the outgoing edges into the sweep-line status, starts their borders, and adds the point
// as a corner if any border starts or ends there.
static void insert_outgoing_edges(ab_sweep_line *sweep_line, event_point *here) {
    ab_line_status *active = &sweep_line->active;
    ab_filled_area *area = &sweep_line->area;
    uint32_t unbroken = unbroken_border(sweep_line, here), borders_before = area->border_count;
    int32_t winding = active->left == NO_EDGE ? 0 : sweep_line->bundles[active->left].winding;
    here->windings |= winding_bit(winding);
    for (uint32_t i = 0; i < here->outgoing_count; i++) {
        const ab_outgoing_edge *next = &sweep_line->outgoing[i];
        winding += next->winding_change;
        here->windings |= winding_bit(winding);
        note_area_winding(&sweep_line->found, winding, here->at, next->line->bottom);
        uint32_t border = unbroken;
        if (next->winding_change != 0 && border == NO_EDGE) {
            border = area->border_count++;
            area->borders[border] = (ab_border){.top = area->corner_count, .is_left = winding != 0};
        }
        sweep_line->bundles[next->edge] = (ab_edge_bundle){next->winding_change, winding, border};
        if (i == 0) {
            note_if_edges_cross(sweep_line, active->left, next->edge);
        }
        line_status_insert(active, next->edge);
    }
    note_if_edges_cross(sweep_line, active->left, active->right);
    if (unbroken == NO_EDGE && (here->borders_above > 0 || area->border_count > borders_before)) {
        area->corners[area->corner_count++] = here->at;
    }
}

// For the error message, keeps the vertex at which rings most likely cross. A point where different
// rings meet ranks highest. After that, the more winding numbers meet at a point, the higher its
// rank, because more of them meet where rings cross than where rings only touch.
static void rank_suspect_vertex(ab_sweep_line *sweep_line, const event_point *here) {
    if (here->passes < 2 || !(here->windings & ~sweep_line->found.allowed)) {
        return;
    }
    uint32_t rank = here->several_rings ? 32 : 0;
    for (uint32_t rest = here->windings; rest != 0; rest &= rest - 1) {
        rank++;
    }
    if (rank > sweep_line->suspect_rank) {
        sweep_line->suspect_rank = rank;
        sweep_line->found.suspect = here->at;
    }
}

bool ab_sweep_line_run(ab_sweep_line *sweep_line, uint32_t allowed) {
    uint32_t count = sweep_line->event_count;
    sweep_line->event_count = sweep_line->suspect_rank = 0;
    sweep_line->area.corner_count = sweep_line->area.border_count = 0;
    sweep_line->found = (ab_ring_findings){.allowed = allowed};
    sweep_line->active = line_status_empty(sweep_line->active.edges);
    heap_sort(sweep_line->events, count, sizeof(ab_vertex_event), vertex_event_before);
    for (uint32_t i = 0; i < count && !sweep_line->found.crossed;) {
        event_point here = {.at = sweep_line->events[i].at, .through = NO_EDGE};
        remove_arriving_edges(sweep_line, &here);
        for (; i < count && vec_equal(sweep_line->events[i].at, here.at); i++) {
            add_vertex_edges(sweep_line, &here, sweep_line->events[i].vertex);
        }
        bundle_outgoing_edges(sweep_line->outgoing, &here);
        insert_outgoing_edges(sweep_line, &here);
        rank_suspect_vertex(sweep_line, &here);
    }
    return !sweep_line->found.crossed && !(sweep_line->found.windings & ~sweep_line->found.allowed);
}
