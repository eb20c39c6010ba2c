// Triangulates in one sweep. Each covered stretch of the sweep line hangs from a chain of sides: up
// its left border, along the lower edge of the triangles so far, and down its right border. A new
// corner cuts off every triangle that it can see at its end of the chain.
#include "shape/decompose/partition.h"

typedef struct cutter {
    ab_partition *partition;
    const ab_boundary *boundary;
    ab_front front;
    uint32_t *lowest; // For each left border, the side that leaves the newest corner of its chain.
} cutter;

// The chains that end and start at a corner, on its left and its right, or NO_EDGE.
typedef struct loose_ends {
    uint32_t arriving, leaving;
} loose_ends;

// Returns the side that starts at `from`.
static uint32_t add_diagonal(ab_partition *partition, uint32_t from, uint32_t to) {
    uint32_t side = partition->count;
    partition->sides[side] = (ab_side){from, NO_EDGE, NO_EDGE};
    partition->sides[side + 1] = (ab_side){to, NO_EDGE, NO_EDGE};
    partition->count += 2;
    return side;
}

// Makes a triangle of `first` and the side after it, which ends at the corner `to`. Returns the
// side that takes their place in the chain.
static uint32_t cut_triangle(ab_partition *partition, uint32_t first, uint32_t to) {
    ab_side *sides = partition->sides;
    uint32_t second = sides[first].next, before = sides[first].previous, after = sides[second].next;
    uint32_t shortcut = add_diagonal(partition, sides[first].from, to);
    join_sides(sides, second, shortcut ^ 1);
    join_sides(sides, shortcut ^ 1, first);
    if (before != NO_EDGE) {
        join_sides(sides, before, shortcut);
    }
    if (after != NO_EDGE) {
        join_sides(sides, shortcut, after);
    }
    return shortcut;
}

// Cuts from the start of a chain, and returns its new first side.
static uint32_t cut_from_left(ab_partition *partition, uint32_t first) {
    const ab_side *sides = partition->sides;
    for (;;) {
        uint32_t second = sides[first].next, third = sides[second].next;
        if (third == NO_EDGE ||
            ab_orient(side_start(partition, first), side_start(partition, second),
                      side_start(partition, third)) <= 0) {
            return first;
        }
        first = cut_triangle(partition, first, sides[third].from);
    }
}

// Cuts from the end of a chain, which is at `corner`, and returns its new last side.
static uint32_t cut_from_right(ab_partition *partition, uint32_t last, uint32_t corner) {
    const ab_side *sides = partition->sides;
    for (;;) {
        uint32_t before = sides[last].previous;
        if (sides[before].previous == NO_EDGE ||
            ab_orient(side_start(partition, before), side_start(partition, last),
                      partition->corners[corner]) <= 0) {
            return last;
        }
        last = cut_triangle(partition, before, corner);
    }
}

// Both borders of a chain end at one corner, which sees all of it.
static void close_chain(ab_partition *partition, uint32_t first, uint32_t last) {
    ab_side *sides = partition->sides;
    for (uint32_t third; (third = sides[sides[first].next].next) != last;) {
        first = cut_triangle(partition, first, sides[third].from);
    }
    join_sides(sides, last, first);
}

// A corner in the middle of a stretch parts its chain, at the newest corner.
static loose_ends part_chain(ab_partition *partition, uint32_t lowest, uint32_t corner) {
    ab_side *sides = partition->sides;
    uint32_t down = add_diagonal(partition, sides[lowest].from, corner);
    join_sides(sides, sides[lowest].previous, down);
    join_sides(sides, down ^ 1, lowest);
    uint32_t arriving = cut_from_right(partition, down, corner);
    return (loose_ends){arriving, cut_from_left(partition, down ^ 1)};
}

static loose_ends end_borders(cutter *cut, uint32_t corner) {
    const ab_border *borders = cut->boundary->borders;
    abut_vec at = cut->boundary->corners[corner];
    ab_front_seek(&cut->front, at);
    uint32_t left = cut->front.left, border = ab_front_take(&cut->front, at);
    loose_ends ends = {NO_EDGE, NO_EDGE};
    if (left != NO_EDGE && borders[left].opens) {
        if (border == NO_EDGE) {
            return part_chain(cut->partition, cut->lowest[left], corner);
        }
        ends.arriving = cut_from_right(cut->partition, border, corner);
        border = ab_front_take(&cut->front, at);
    }
    for (; border != NO_EDGE; border = ab_front_take(&cut->front, at)) {
        uint32_t closing = ab_front_take(&cut->front, at);
        if (closing == NO_EDGE) {
            ends.leaving = cut_from_left(cut->partition, border);
        } else {
            close_chain(cut->partition, border, closing);
        }
    }
    return ends;
}

static void continue_chain(cutter *cut, uint32_t arriving, uint32_t leaving) {
    join_sides(cut->partition->sides, arriving, leaving);
    cut->lowest[cut->front.left] = leaving;
}

static void cut_all(cutter *cut) {
    const ab_boundary *boundary = cut->boundary;
    uint32_t next = 0;
    for (uint32_t corner = 0; corner < boundary->corner_count; corner++) {
        loose_ends ends = end_borders(cut, corner);
        for (; next < boundary->border_count && boundary->borders[next].top == corner; next++) {
            const ab_border *border = &boundary->borders[next];
            cut->partition->sides[next] =
                (ab_side){border->opens ? border->bottom : corner, NO_EDGE, NO_EDGE};
            if (border->opens) {
                ends.arriving = next;
            } else {
                continue_chain(cut, ends.arriving, next);
            }
            cut->front.edges[next].top = boundary->corners[corner];
            cut->front.edges[next].bottom = boundary->corners[border->bottom];
            front_insert(&cut->front, next);
        }
        if (ends.leaving != NO_EDGE) {
            continue_chain(cut, ends.arriving, ends.leaving);
        }
    }
}

bool ab_triangulate(ab_partition *partition, const ab_boundary *boundary,
                    const abut_allocator *allocator) {
    uint32_t borders = boundary->border_count, first_diagonal = borders + borders % 2;
    // There is a triangle for each border, and two more for each hole, which has three borders.
    *partition = (ab_partition){.corners = boundary->corners,
                                .first_diagonal = first_diagonal,
                                .count = first_diagonal,
                                .capacity = 5 * borders};
    partition->sides = ab_allocate(allocator, partition->capacity, sizeof(ab_side));
    ab_front_edge *edges = ab_allocate(allocator, borders, sizeof *edges);
    uint32_t *lowest = ab_allocate(allocator, borders, sizeof *lowest);
    bool ready = partition->sides && edges && lowest;
    if (ready) {
        partition->sides[first_diagonal - 1] = (ab_side){0, NO_EDGE, NO_EDGE}; // Maybe padding.
        cut_all(&(cutter){partition, boundary, front_empty(edges), lowest});
    }
    ab_release(allocator, edges, borders, sizeof *edges);
    ab_release(allocator, lowest, borders, sizeof *lowest);
    return ready;
}
