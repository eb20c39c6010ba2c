// Triangulates an area with holes in one pass of a sweep line, from top to bottom. This is monotone
// polygon triangulation, with the split into monotone parts done in the same pass.
//
// Above each filled interval of the sweep line is a "chain" of half-edges around the part that is
// not cut yet. The chain runs up the interval's left border, along the lower edges of the finished
// triangles, and down the right border. Each new corner cuts off every triangle that it can see
// from its end of the chain.
//
//                  finished triangles
//                 +--.           .--+
//                /    '--+-----+'   |
//   left border /     not yet cut   | right border
//    - - - - - / - - - - - - - - - -|- - - - - - -  sweep line
#include "shape/decompose/partition.h"

typedef struct triangulator {
    ab_partition *partition;
    const ab_filled_area *area;
    ab_line_status active;
    // For each left border, the half-edge that starts at the latest (lowest) corner of its chain.
    uint32_t *lowest;
} triangulator;

// The open ends of the chains at a corner, each a half-edge or NO_EDGE.
typedef struct chain_ends {
    uint32_t arriving, leaving; // The last of the chain on the left, and the first on the right.
} chain_ends;

// Adds the two half-edges of a diagonal, and returns the one that starts at the corner `from`.
static uint32_t add_diagonal(ab_partition *partition, uint32_t from, uint32_t to) {
    uint32_t half_edge = partition->count;
    partition->half_edges[half_edge] = (ab_half_edge){from, NO_EDGE, NO_EDGE};
    partition->half_edges[half_edge + 1] = (ab_half_edge){to, NO_EDGE, NO_EDGE};
    partition->count += 2;
    return half_edge;
}

// Cuts off the triangle made by `first` and the half-edge after it, which ends at the corner `to`.
// Returns the half-edge that replaces those two in the chain.
static uint32_t cut_triangle(ab_partition *partition, uint32_t first, uint32_t to) {
    ab_half_edge *half_edges = partition->half_edges;
    uint32_t second = half_edges[first].next, before = half_edges[first].previous,
             after = half_edges[second].next;
    uint32_t shortcut = add_diagonal(partition, half_edges[first].from, to);
    link_half_edges(half_edges, second, shortcut ^ 1);
    link_half_edges(half_edges, shortcut ^ 1, first);
    if (before != NO_EDGE) {
        link_half_edges(half_edges, before, shortcut);
    }
    if (after != NO_EDGE) {
        link_half_edges(half_edges, shortcut, after);
    }
    return shortcut;
}

// Cuts triangles from the start of a chain while the corner there is convex. Returns the chain's
// new first half-edge.
static uint32_t cut_from_left(ab_partition *partition, uint32_t first) {
    const ab_half_edge *half_edges = partition->half_edges;
    for (;;) {
        uint32_t second = half_edges[first].next, third = half_edges[second].next;
        if (third == NO_EDGE ||
            ab_orient(half_edge_start(partition, first), half_edge_start(partition, second),
                      half_edge_start(partition, third)) <= 0) {
            return first;
        }
        first = cut_triangle(partition, first, half_edges[third].from);
    }
}

// Cuts triangles from the end of a chain, which is at `corner`, while the corner before that is
// convex. Returns the chain's new last half-edge.
static uint32_t cut_from_right(ab_partition *partition, uint32_t last, uint32_t corner) {
    const ab_half_edge *half_edges = partition->half_edges;
    for (;;) {
        uint32_t before = half_edges[last].previous;
        if (half_edges[before].previous == NO_EDGE ||
            ab_orient(half_edge_start(partition, before), half_edge_start(partition, last),
                      partition->corners[corner]) <= 0) {
            return last;
        }
        last = cut_triangle(partition, before, corner);
    }
}

// Finishes a chain whose left and right borders end at the same corner. That corner sees the whole
// chain, so what remains is a fan of triangles.
static void close_chain(ab_partition *partition, uint32_t first, uint32_t last) {
    ab_half_edge *half_edges = partition->half_edges;
    for (uint32_t third; (third = half_edges[half_edges[first].next].next) != last;) {
        first = cut_triangle(partition, first, half_edges[third].from);
    }
    link_half_edges(half_edges, last, first);
}

// Handles a corner in the middle of a filled interval (a split vertex), such as the top of a hole.
// A diagonal from the chain's lowest corner to `corner` splits the chain in two.
static chain_ends split_chain(ab_partition *partition, uint32_t lowest, uint32_t corner) {
    ab_half_edge *half_edges = partition->half_edges;
    uint32_t down = add_diagonal(partition, half_edges[lowest].from, corner);
    link_half_edges(half_edges, half_edges[lowest].previous, down);
    link_half_edges(half_edges, down ^ 1, lowest);
    uint32_t arriving = cut_from_right(partition, down, corner);
    return (chain_ends){arriving, cut_from_left(partition, down ^ 1)};
}

// Removes the borders that end at `corner` from the sweep-line status, and cuts off the triangles
// that the corner can see.
static chain_ends end_borders_at_corner(triangulator *state, uint32_t corner) {
    const ab_border *borders = state->area->borders;
    abut_vec at = state->area->corners[corner];
    ab_line_status_seek(&state->active, at);
    uint32_t left = state->active.left, border = ab_line_status_take(&state->active, at);
    chain_ends ends = {NO_EDGE, NO_EDGE};
    if (left != NO_EDGE && borders[left].is_left) {
        if (border == NO_EDGE) {
            return split_chain(state->partition, state->lowest[left], corner);
        }
        ends.arriving = cut_from_right(state->partition, border, corner);
        border = ab_line_status_take(&state->active, at);
    }
    for (; border != NO_EDGE; border = ab_line_status_take(&state->active, at)) {
        uint32_t closing = ab_line_status_take(&state->active, at);
        if (closing == NO_EDGE) {
            ends.leaving = cut_from_left(state->partition, border);
        } else {
            close_chain(state->partition, border, closing);
        }
    }
    return ends;
}

static void continue_chain(triangulator *state, uint32_t arriving, uint32_t leaving) {
    link_half_edges(state->partition->half_edges, arriving, leaving);
    state->lowest[state->active.left] = leaving;
}

static void cut_all_triangles(triangulator *state) {
    const ab_filled_area *area = state->area;
    uint32_t next = 0;
    for (uint32_t corner = 0; corner < area->corner_count; corner++) {
        chain_ends ends = end_borders_at_corner(state, corner);
        for (; next < area->border_count && area->borders[next].top == corner; next++) {
            const ab_border *border = &area->borders[next];
            state->partition->half_edges[next] =
                (ab_half_edge){border->is_left ? border->bottom : corner, NO_EDGE, NO_EDGE};
            if (border->is_left) {
                ends.arriving = next;
            } else {
                continue_chain(state, ends.arriving, next);
            }
            state->active.edges[next].top = area->corners[corner];
            state->active.edges[next].bottom = area->corners[border->bottom];
            line_status_insert(&state->active, next);
        }
        if (ends.leaving != NO_EDGE) {
            continue_chain(state, ends.arriving, ends.leaving);
        }
    }
}

bool ab_triangulate(ab_partition *partition, const ab_filled_area *area,
                    const abut_allocator *allocator) {
    uint32_t borders = area->border_count, first_diagonal = borders + borders % 2;
    // There is at most one triangle for each border, and two more for each hole. A hole has at
    // least three borders, so 5 half-edges for each border are enough.
    *partition = (ab_partition){.corners = area->corners,
                                .first_diagonal = first_diagonal,
                                .count = first_diagonal,
                                .capacity = 5 * borders};
    partition->half_edges = ab_allocate(allocator, partition->capacity, sizeof(ab_half_edge));
    ab_line_edge *edges = ab_allocate(allocator, borders, sizeof *edges);
    uint32_t *lowest = ab_allocate(allocator, borders, sizeof *lowest);
    bool ready = partition->half_edges && edges && lowest;
    if (ready) {
        // If the number of borders is odd, this half-edge is padding that no face uses.
        partition->half_edges[first_diagonal - 1] = (ab_half_edge){0, NO_EDGE, NO_EDGE};
        cut_all_triangles(&(triangulator){partition, area, line_status_empty(edges), lowest});
    }
    ab_release(allocator, edges, borders, sizeof *edges);
    ab_release(allocator, lowest, borders, sizeof *lowest);
    return ready;
}
