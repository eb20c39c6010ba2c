#include "shape/decompose/sweep_line.h"

#include "base/heap.h"

typedef struct ab_stop {
    abut_vec at;
    uint32_t vertex;
} ab_stop;

// Edges that lie on one another. The one that reaches farthest stands for them in the front.
typedef struct ab_bundle {
    int32_t step;    // How the winding changes across it, from left to right.
    int32_t winding; // On its right.
    uint32_t border; // If it has a step.
} ab_bundle;

// An edge or a bundle that goes on below a stop.
typedef struct ab_spoke {
    const ab_front_edge *line;
    uint32_t edge;
    int32_t step;
} ab_spoke;

// All that meets at one point.
typedef struct meeting {
    abut_vec at;
    uint32_t through;     // The bundle that has the point between its ends.
    uint32_t spoke_count; // Of ab_sweep::spokes.
    uint32_t passes;      // How often a ring comes by.
    uint32_t ring;
    bool several_rings;
    uint32_t windings; // The set of those around the point.
    uint32_t borders_above, last_above;
} meeting;

bool ab_sweep_begin(ab_sweep *sweep, const ab_outline *outline, const abut_allocator *allocator) {
    size_t count = outline->count;
    *sweep = (ab_sweep){.outline = outline};
    sweep->front.edges = ab_allocate(allocator, count, sizeof(ab_front_edge));
    sweep->stops = ab_allocate(allocator, count, sizeof(ab_stop));
    sweep->bundles = ab_allocate(allocator, count, sizeof(ab_bundle));
    sweep->spokes = ab_allocate(allocator, count, sizeof(ab_spoke));
    sweep->boundary.corners = ab_allocate(allocator, count, sizeof(abut_vec));
    // Each vertex starts one edge, and may cut another in two.
    sweep->boundary.borders = ab_allocate(allocator, 2 * count, sizeof(ab_border));
    return sweep->front.edges && sweep->stops && sweep->bundles && sweep->spokes &&
           sweep->boundary.corners && sweep->boundary.borders;
}

void ab_sweep_free(ab_sweep *sweep, const abut_allocator *allocator) {
    size_t count = sweep->outline->count;
    ab_release(allocator, sweep->front.edges, count, sizeof(ab_front_edge));
    ab_release(allocator, sweep->stops, count, sizeof(ab_stop));
    ab_release(allocator, sweep->bundles, count, sizeof(ab_bundle));
    ab_release(allocator, sweep->spokes, count, sizeof(ab_spoke));
    ab_release(allocator, sweep->boundary.corners, count, sizeof(abut_vec));
    ab_release(allocator, sweep->boundary.borders, 2 * count, sizeof(ab_border));
}

void ab_sweep_add(ab_sweep *sweep, uint32_t ring) {
    const ab_outline *outline = sweep->outline;
    uint32_t first = outline->rings[ring].first, end = first + outline->rings[ring].count;
    for (uint32_t i = first; i < end; i++) {
        abut_vec from = outline_point(outline, i);
        abut_vec to = outline_point(outline, outline_next(outline, i));
        bool down = vec_before(from, to);
        sweep->front.edges[i] =
            (ab_front_edge){.top = down ? from : to, .bottom = down ? to : from};
        sweep->stops[sweep->stop_count++] = (ab_stop){from, i};
    }
}

static bool stop_before(const void *a, const void *b) {
    return vec_before(((const ab_stop *)a)->at, ((const ab_stop *)b)->at);
}

// From left to right, and the longest first of those that lie on one another.
static bool spoke_before(const void *a, const void *b) {
    const ab_front_edge *first = ((const ab_spoke *)a)->line, *second = ((const ab_spoke *)b)->line;
    int side = front_side(first, second->bottom);
    return side != 0 ? side < 0 : vec_before(second->bottom, first->bottom);
}

static bool straddles(const ab_front_edge *edge, const ab_front_edge *line) {
    return front_side(line, edge->top) * front_side(line, edge->bottom) < 0;
}

static void check_neighbours(ab_sweep *sweep, uint32_t a, uint32_t b) {
    const ab_front_edge *edges = sweep->front.edges;
    if (a != NO_EDGE && b != NO_EDGE && straddles(&edges[a], &edges[b]) &&
        straddles(&edges[b], &edges[a])) {
        sweep->found.crossed = true;
        sweep->found.crossing[0] = a;
        sweep->found.crossing[1] = b;
    }
}

static void count_pass(const ab_sweep *sweep, meeting *here, uint32_t edge) {
    uint32_t ring = sweep->outline->ring_of[edge];
    here->several_rings |= here->passes > 0 && ring != here->ring;
    here->ring = ring;
    here->passes++;
}

// Takes out the bundles that reach the point, and ends their borders at the next corner.
static void arrive(ab_sweep *sweep, meeting *here) {
    ab_front_seek(&sweep->front, here->at);
    for (uint32_t edge; (edge = ab_front_take(&sweep->front, here->at)) != NO_EDGE;) {
        const ab_bundle *bundle = &sweep->bundles[edge];
        here->windings |= winding_bit(bundle->winding);
        if (bundle->step != 0) {
            sweep->boundary.borders[bundle->border].bottom = sweep->boundary.corner_count;
            here->borders_above++;
            here->last_above = edge;
        }
        if (!vec_equal(sweep->front.edges[edge].bottom, here->at)) {
            check_neighbours(sweep, here->through, edge);
            here->through = edge;
        }
    }
    if (here->through != NO_EDGE) {
        count_pass(sweep, here, here->through);
        sweep->spokes[here->spoke_count++] = (ab_spoke){
            &sweep->front.edges[here->through], here->through, sweep->bundles[here->through].step};
    }
}

// `weight` is the ring's for an edge that comes to the point, and its negative for one that leaves.
static void meet_edge(ab_sweep *sweep, meeting *here, uint32_t edge, int32_t weight) {
    const ab_front_edge *line = &sweep->front.edges[edge];
    if (!vec_equal(line->bottom, here->at)) {
        sweep->spokes[here->spoke_count++] = (ab_spoke){line, edge, weight};
    } else if (here->through != NO_EDGE && !vec_equal(line->top, here->at) &&
               front_side(sweep->spokes[0].line, line->top) == 0) {
        sweep->spokes[0].step += weight; // The edge drops out of the bundle.
    }
}

static void meet_vertex(ab_sweep *sweep, meeting *here, uint32_t vertex) {
    const ab_outline *outline = sweep->outline;
    int32_t weight = outline->rings[outline->ring_of[vertex]].weight;
    meet_edge(sweep, here, outline_previous(outline, vertex), weight);
    meet_edge(sweep, here, vertex, -weight);
    if (!vec_equal(sweep->front.edges[vertex].top, sweep->front.edges[vertex].bottom)) {
        count_pass(sweep, here, vertex);
    }
}

// Leaves one spoke for each direction, from left to right.
static void bundle_spokes(ab_spoke *spokes, meeting *here) {
    heap_sort(spokes, here->spoke_count, sizeof *spokes, spoke_before);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < here->spoke_count; i++) {
        if (kept > 0 && front_side(spokes[kept - 1].line, spokes[i].line->bottom) == 0) {
            spokes[kept - 1].step += spokes[i].step;
        } else {
            spokes[kept++] = spokes[i];
        }
    }
    here->spoke_count = kept;
}

// The border that runs straight on through the point with no other there, or NO_EDGE.
static uint32_t unbroken_border(const ab_sweep *sweep, const meeting *here) {
    uint32_t below = 0;
    const ab_front_edge *onward = NULL;
    for (uint32_t i = 0; i < here->spoke_count; i++) {
        if (sweep->spokes[i].step != 0) {
            onward = sweep->spokes[i].line;
            below++;
        }
    }
    bool straight = here->borders_above == 1 && below == 1 &&
                    front_side(&sweep->front.edges[here->last_above], onward->bottom) == 0;
    return straight ? sweep->bundles[here->last_above].border : NO_EDGE;
}

static void note_area(ab_findings *found, int32_t winding, abut_vec at, abut_vec toward) {
    uint32_t bit = winding_bit(winding);
    if ((winding == 1 || winding == -1) && (found->allowed & bit)) {
        found->allowed &= ~winding_bit(-winding);
    }
    if ((bit & ~found->allowed) && !(found->windings & ~found->allowed)) {
        found->wrong_at = found->knot = at;
        found->wrong_toward = toward;
    }
    found->windings |= bit;
}

// Puts the spokes into the front, and starts their borders.
static void depart(ab_sweep *sweep, meeting *here) {
    ab_front *front = &sweep->front;
    ab_boundary *boundary = &sweep->boundary;
    uint32_t unbroken = unbroken_border(sweep, here), borders_before = boundary->border_count;
    int32_t winding = front->left == NO_EDGE ? 0 : sweep->bundles[front->left].winding;
    here->windings |= winding_bit(winding);
    for (uint32_t i = 0; i < here->spoke_count; i++) {
        const ab_spoke *spoke = &sweep->spokes[i];
        winding += spoke->step;
        here->windings |= winding_bit(winding);
        note_area(&sweep->found, winding, here->at, spoke->line->bottom);
        uint32_t border = unbroken;
        if (spoke->step != 0 && border == NO_EDGE) {
            border = boundary->border_count++;
            boundary->borders[border] =
                (ab_border){.top = boundary->corner_count, .opens = winding != 0};
        }
        sweep->bundles[spoke->edge] = (ab_bundle){spoke->step, winding, border};
        if (i == 0) {
            check_neighbours(sweep, front->left, spoke->edge);
        }
        front_insert(front, spoke->edge);
    }
    check_neighbours(sweep, front->left, front->right);
    if (unbroken == NO_EDGE &&
        (here->borders_above > 0 || boundary->border_count > borders_before)) {
        boundary->corners[boundary->corner_count++] = here->at;
    }
}

// Where rings cross at a vertex, more kinds of area meet than where they only touch.
static void consider_knot(ab_sweep *sweep, const meeting *here) {
    if (here->passes < 2 || !(here->windings & ~sweep->found.allowed)) {
        return;
    }
    uint32_t rank = here->several_rings ? 32 : 0;
    for (uint32_t rest = here->windings; rest != 0; rest &= rest - 1) {
        rank++;
    }
    if (rank > sweep->knot_rank) {
        sweep->knot_rank = rank;
        sweep->found.knot = here->at;
    }
}

bool ab_sweep_run(ab_sweep *sweep, uint32_t allowed) {
    uint32_t count = sweep->stop_count;
    sweep->stop_count = sweep->knot_rank = 0;
    sweep->boundary.corner_count = sweep->boundary.border_count = 0;
    sweep->found = (ab_findings){.allowed = allowed};
    sweep->front = front_empty(sweep->front.edges);
    heap_sort(sweep->stops, count, sizeof(ab_stop), stop_before);
    for (uint32_t i = 0; i < count && !sweep->found.crossed;) {
        meeting here = {.at = sweep->stops[i].at, .through = NO_EDGE};
        arrive(sweep, &here);
        for (; i < count && vec_equal(sweep->stops[i].at, here.at); i++) {
            meet_vertex(sweep, &here, sweep->stops[i].vertex);
        }
        bundle_spokes(sweep->spokes, &here);
        depart(sweep, &here);
        consider_knot(sweep, &here);
    }
    return !sweep->found.crossed && !(sweep->found.windings & ~sweep->found.allowed);
}
