// Trapezoidal decomposition. Horizontal lines through every vertex and every crossing cut the plane
// into slabs. No edges cross inside a slab, so they lie in an order from left to right, and the
// filled area is between the first and the second, the third and the fourth, and so on. A trapezoid
// grows down through the slabs for as long as the same two edges are its sides.
//
// A crossing is rounded, so it cannot be a corner for the exact tests of sweep_line.c. Here,
// rounding only moves a cut by a hair.
#include "shape/decompose/even_odd.h"

#include "base/tolerance.h"

#include <stdlib.h>

enum {
    MOST_CROSSINGS = 1 << 16,
    // The limit on the pairs of edges tested, plus the edges of all slabs: about a tenth of a
    // second.
    MOST_FILL_WORK = 1 << 25
};

// An edge that is not horizontal.
typedef struct slab_edge {
    abut_vec top, bottom;
    double middle_x; // Where it passes the middle of the current slab.
    // If the edge is the left side of an unfinished trapezoid: its right side, and its top.
    const struct slab_edge *partner;
    double open_y;
} slab_edge;

typedef struct slab_filler {
    ab_builder *builder;
    slab_edge *edges;   // Sorted by their tops.
    slab_edge **active; // The edges of the current slab, from left to right.
    size_t edge_count, active_count;
    ab_array cuts; // The y of each horizontal line.
    size_t work;
} slab_filler;

static int compare_cuts(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// Only identical edges compare equal, so every C library's qsort() gives the same order.
static int compare_slab_edges(const void *left, const void *right) {
    const slab_edge *a = left, *b = right;
    abut_vec first = vec_equal(a->top, b->top) ? a->bottom : a->top;
    abut_vec second = vec_equal(a->top, b->top) ? b->bottom : b->top;
    return (int)vec_before(second, first) - (int)vec_before(first, second);
}

static double slab_edge_x(const slab_edge *edge, double y) {
    abut_vec along = vec_sub(edge->bottom, edge->top);
    return y == edge->bottom.y ? edge->bottom.x
                               : edge->top.x + along.x * (y - edge->top.y) / along.y;
}

// Counts work, and returns whether the builder is still good.
static bool spend_on_fill(slab_filler *self, size_t work) {
    self->work += work;
    if (self->builder->status == ABUT_OK &&
        (self->work > MOST_FILL_WORK || self->cuts.count > 2 * self->edge_count + MOST_CROSSINGS)) {
        self->builder->status =
            ab_fail(self->builder->error, ABUT_OVER_LIMIT,
                    "the outline crosses itself, and is too large or too tangled to fill");
    }
    return self->builder->status == ABUT_OK;
}

static void add_cut(slab_filler *self, double y) {
    double *cut = ab_array_push(&self->builder->allocator, &self->cuts, sizeof *cut);
    if (cut) {
        *cut = y + 0; // Adding zero turns -0 into +0.
    } else {
        ab_builder_out_of_memory(self->builder);
    }
}

static void list_slab_edges(slab_filler *self, const ab_outline *outline) {
    for (uint32_t i = 0; i < outline->count; i++) {
        abut_vec from = outline_point(outline, i);
        abut_vec to = outline_point(outline, outline_next(outline, i));
        if (from.y != to.y) {
            self->edges[self->edge_count++] =
                (slab_edge){.top = from.y < to.y ? from : to, .bottom = from.y < to.y ? to : from};
            add_cut(self, from.y);
            add_cut(self, to.y);
        }
    }
    qsort(self->edges, self->edge_count, sizeof *self->edges, compare_slab_edges);
}

// Adds a cut where two edges cross, if they do. `b` starts no higher than `a`, and above its end.
static void cut_at_crossing(slab_filler *self, const slab_edge *a, const slab_edge *b) {
    double top = b->top.y, bottom = lesser(a->bottom.y, b->bottom.y);
    double above = slab_edge_x(a, top) - b->top.x;
    double below = slab_edge_x(a, bottom) - slab_edge_x(b, bottom);
    if ((above < 0 && below > 0) || (above > 0 && below < 0)) {
        add_cut(self, lesser(top + (bottom - top) * above / (above - below), bottom));
    }
}

static void cut_at_crossings(slab_filler *self) {
    const slab_edge *end = self->edges + self->edge_count;
    for (const slab_edge *a = self->edges; a < end; a++) {
        for (const slab_edge *b = a + 1;
             b < end && b->top.y < a->bottom.y && spend_on_fill(self, 1); b++) {
            cut_at_crossing(self, a, b);
        }
    }
}

// Ends the trapezoid whose left side is `left`, if there is one, at `y`. Two edges that lie on each
// other give no piece.
static void close_trapezoid(slab_filler *self, slab_edge *left, double y) {
    const slab_edge *right = left->partner;
    if (!right) {
        return;
    }
    left->partner = NULL;
    double top = left->open_y;
    abut_vec corners[] = {{slab_edge_x(left, top), top},
                          {slab_edge_x(right, top), top},
                          {slab_edge_x(right, y), y},
                          {slab_edge_x(left, y), y}};
    abut_bounds sides =
        bounds_of((const abut_vec[]){left->top, left->bottom, right->top, right->bottom}, 4);
    double hair = rounding_error(bounds_magnitude(sides), bounds_size(sides));
    bool has_top = corners[1].x - corners[0].x > hair,
         has_base = corners[2].x - corners[3].x > hair;
    corners[1] = has_top ? corners[1] : corners[0];
    corners[2] = has_base ? corners[2] : corners[3];
    if (has_top || has_base) {
        ab_builder_add(self->builder, corners, 4, NULL, 0, 0);
    }
}

// Sorts the active edges by insertion, since their order changes little from slab to slab.
static void order_active_edges(slab_filler *self, double middle) {
    for (size_t i = 0; i < self->active_count && spend_on_fill(self, 1); i++) {
        slab_edge *edge = self->active[i];
        edge->middle_x = slab_edge_x(edge, middle);
        size_t at = i;
        for (; at > 0 && self->active[at - 1]->middle_x > edge->middle_x; at--) {
            self->active[at] = self->active[at - 1];
        }
        self->active[at] = edge;
        self->work += i - at;
    }
}

// Drops the edges that end at `y`, and closes their trapezoids.
static void drop_ended_edges(slab_filler *self, double y) {
    size_t kept = 0;
    for (size_t i = 0; i < self->active_count; i++) {
        if (self->active[i]->bottom.y > y) {
            self->active[kept++] = self->active[i];
        } else {
            close_trapezoid(self, self->active[i], y);
        }
    }
    self->active_count = kept;
}

// Pairs the active edges for the slab that starts at `y`.
static void pair_active_edges(slab_filler *self, double y) {
    for (size_t i = 0; i + 1 < self->active_count; i += 2) {
        slab_edge *left = self->active[i], *right = self->active[i + 1];
        close_trapezoid(self, right, y);
        if (left->partner != right) {
            close_trapezoid(self, left, y);
            left->partner = right;
            left->open_y = y;
        }
    }
}

static void fill_slabs(slab_filler *self) {
    double *cuts = self->cuts.items;
    size_t count = self->cuts.count, next_edge = 0;
    qsort(cuts, count, sizeof *cuts, compare_cuts);
    for (size_t i = 0; i + 1 < count && self->builder->status == ABUT_OK; i++) {
        if (cuts[i] == cuts[i + 1]) {
            continue;
        }
        drop_ended_edges(self, cuts[i]);
        while (next_edge < self->edge_count && self->edges[next_edge].top.y <= cuts[i]) {
            self->active[self->active_count++] = &self->edges[next_edge++];
        }
        order_active_edges(self, (cuts[i] + cuts[i + 1]) / 2);
        pair_active_edges(self, cuts[i]);
    }
    drop_ended_edges(self, cuts[count - 1]);
}

void ab_fill_even_odd(ab_builder *builder, const ab_outline *outline) {
    slab_filler self = {.builder = builder};
    self.edges = ab_allocate(&builder->allocator, outline->count, sizeof *self.edges);
    self.active = ab_allocate(&builder->allocator, outline->count, sizeof(slab_edge *));
    if (self.edges && self.active) {
        list_slab_edges(&self, outline);
        cut_at_crossings(&self);
    } else {
        ab_builder_out_of_memory(builder);
    }
    if (spend_on_fill(&self, 0) && self.cuts.count > 0) {
        fill_slabs(&self);
    }
    if (builder->status == ABUT_OK && builder->pieces.count == 0) {
        builder->status = ab_fail(builder->error, ABUT_NO_AREA,
                                  "the outline goes over itself, so that no area is filled");
    }
    builder->disjoint = true;
    ab_array_free(&builder->allocator, &self.cuts, sizeof(double));
    ab_release(&builder->allocator, (void *)self.active, outline->count, sizeof(slab_edge *));
    ab_release(&builder->allocator, self.edges, outline->count, sizeof *self.edges);
}
