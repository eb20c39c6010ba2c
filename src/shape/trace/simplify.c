// Simplifies rings by removing one vertex at a time, cheapest first, as in Visvalingam's method. A
// vertex's cost is how far the original corners between its two neighbours lie from the edge that
// would replace it, so errors never add up.
//
// Removing a vertex sweeps the ring across the triangle of it and its neighbours. It is "blocked"
// if any other part of a ring is in that triangle. So no rings come to cross, and none changes
// sides or vanishes. A grid of the vertices finds those near a triangle.
#include "base/heap.h"
#include "shape/trace/rings.h"
#include "shape/trace/segment_distance.h"

enum { VERTEX_CELL = 8 }; // The side of the grid's cells, in pixels.
#define NO_RING_VERTEX UINT32_MAX

// To meet a cap, the tolerance is raised in steps of this factor, from at least this many pixels.
#define RAISE_TOLERANCE_BY 1.125
#define LEAST_RAISED_TOLERANCE 0.125

typedef struct simplified_vertex {
    uint32_t previous, next; // Among the vertices that are left.
    uint32_t successor;      // In the original ring.
    uint32_t next_in_cell;
    uint32_t span;    // How many original edges the vertex's two edges stand for.
    uint32_t blocker; // A vertex that was found inside this one's triangle, or NO_RING_VERTEX.
    bool removed;
    double cost; // Squared.
} simplified_vertex;

// An entry of the heap. It is stale if the vertex's span has grown since.
typedef struct vertex_removal {
    double cost;
    uint32_t span, vertex;
} vertex_removal;

typedef struct ring_simplifier {
    const abut_allocator *allocator;
    const abut_vec *points;
    simplified_vertex *vertices;
    size_t count, left;
    uint32_t *cells; // The first vertex in each cell of the grid.
    size_t columns, cell_count;
    ab_array heap;
} ring_simplifier;

// Of equal costs the shortest span goes first, which keeps the spans along a stair even.
static bool removal_is_dearer(const void *left, const void *right) {
    const vertex_removal *a = left, *b = right;
    if (a->cost != b->cost) {
        return a->cost > b->cost;
    }
    return a->span != b->span ? a->span > b->span : a->vertex > b->vertex;
}

static void measure_removal_cost(ring_simplifier *self, uint32_t index) {
    simplified_vertex *vertex = &self->vertices[index];
    abut_vec from = self->points[vertex->previous], to = self->points[vertex->next];
    vertex->cost = 0;
    vertex->span = 0;
    vertex->blocker = NO_RING_VERTEX;
    for (uint32_t i = vertex->previous; i != vertex->next; i = self->vertices[i].successor) {
        vertex->cost =
            greater(vertex->cost, squared_distance_off_segment(self->points[i], from, to));
        vertex->span++;
    }
}

// The triangle that removing `tip` sweeps, with its corners in clockwise order. It may be flat.
typedef struct swept_triangle {
    abut_vec start, tip, end;
    abut_bounds bounds;
} swept_triangle;

// Whether a point is in the triangle's angle at its tip, sides included.
static bool in_angle_at_tip(const swept_triangle *swept, abut_vec point) {
    abut_vec from_tip = vec_sub(point, swept->tip);
    return vec_cross(vec_sub(swept->tip, swept->start), from_tip) >= 0 &&
           vec_cross(vec_sub(swept->end, swept->tip), from_tip) >= 0;
}

// Whether a vertex other than the tip, or one of its edges, is in the way.
static bool vertex_blocks_removal(const ring_simplifier *self, const swept_triangle *swept,
                                  uint32_t index) {
    abut_vec point = self->points[index];
    if (!bounds_meet(swept->bounds, bounds_at(point)) || !in_angle_at_tip(swept, point) ||
        vec_cross(vec_sub(swept->start, swept->end), vec_sub(point, swept->end)) < 0) {
        return false;
    }
    abut_vec before = self->points[self->vertices[index].previous];
    abut_vec after = self->points[self->vertices[index].next];
    if (vec_equal(point, swept->tip)) {
        // A pinch can open, unless its other half points into the triangle or would be left on the
        // new edge.
        return in_angle_at_tip(swept, before) || in_angle_at_tip(swept, after) ||
               vec_cross(vec_sub(point, swept->start), vec_sub(swept->end, point)) == 0;
    }
    if (vec_equal(point, swept->start)) {
        // The new edge must not lie on an old one, as it would in a ring of three vertices.
        return vec_equal(before, swept->end) || vec_equal(after, swept->end);
    }
    return !vec_equal(point, swept->end);
}

static bool is_swept_corner(const swept_triangle *swept, abut_vec point) {
    return vec_equal(point, swept->start) || vec_equal(point, swept->tip);
}

static size_t vertex_cell_of(double coordinate) { return (size_t)coordinate / VERTEX_CELL; }

static uint32_t *vertex_cell_at(const ring_simplifier *self, abut_vec point) {
    return &self->cells[vertex_cell_of(point.y) * self->columns + vertex_cell_of(point.x)];
}

// Remembers a blocker that is not on a corner of the triangle, since it blocks until it is removed.
static bool removal_is_blocked(const ring_simplifier *self, uint32_t index) {
    simplified_vertex *vertex = &self->vertices[index];
    const abut_vec corners[] = {self->points[vertex->previous], self->points[index],
                                self->points[vertex->next]};
    bool clockwise =
        vec_cross(vec_sub(corners[1], corners[0]), vec_sub(corners[2], corners[1])) > 0;
    swept_triangle swept = {corners[clockwise ? 0 : 2], corners[1], corners[clockwise ? 2 : 0],
                            bounds_of(corners, 3)};
    abut_vec min = swept.bounds.min, max = swept.bounds.max;
    for (size_t y = vertex_cell_of(min.y); y <= vertex_cell_of(max.y); y++) {
        for (size_t x = vertex_cell_of(min.x); x <= vertex_cell_of(max.x); x++) {
            for (uint32_t i = self->cells[y * self->columns + x]; i != NO_RING_VERTEX;
                 i = self->vertices[i].next_in_cell) {
                if (i != index && vertex_blocks_removal(self, &swept, i)) {
                    vertex->blocker = is_swept_corner(&swept, self->points[i]) ? NO_RING_VERTEX : i;
                    return true;
                }
            }
        }
    }
    return false;
}

static void remove_ring_vertex(ring_simplifier *self, uint32_t index) {
    simplified_vertex *vertex = &self->vertices[index];
    uint32_t *link = vertex_cell_at(self, self->points[index]);
    while (*link != index) {
        link = &self->vertices[*link].next_in_cell;
    }
    *link = vertex->next_in_cell;
    vertex->removed = true;
    self->vertices[vertex->previous].next = vertex->next;
    self->vertices[vertex->next].previous = vertex->previous;
    measure_removal_cost(self, vertex->previous);
    measure_removal_cost(self, vertex->next);
    self->left--;
}

// Queues a vertex that costs at most `limit`, unless its ring is a triangle or it is still blocked.
// Returns false if memory ran out.
static bool queue_vertex_removal(ring_simplifier *self, uint32_t index, double limit) {
    const simplified_vertex *vertex = &self->vertices[index];
    if (vertex->removed || vertex->cost > limit ||
        self->vertices[vertex->next].next == vertex->previous ||
        (vertex->blocker != NO_RING_VERTEX && !self->vertices[vertex->blocker].removed)) {
        return true;
    }
    vertex_removal *entry = ab_array_push(self->allocator, &self->heap, sizeof *entry);
    if (entry) {
        *entry = (vertex_removal){vertex->cost, vertex->span, index};
        heap_rise(self->heap.items, sizeof *entry, self->heap.count - 1, removal_is_dearer);
    }
    return entry != NULL;
}

// Removes vertices within `tolerance`, down to `target` of them. Returns false if memory ran out.
static bool run_removal_pass(ring_simplifier *self, double tolerance, size_t target) {
    double limit = tolerance * tolerance;
    bool fits = true;
    self->heap.count = 0;
    for (uint32_t i = 0; fits && i < self->count; i++) {
        fits = queue_vertex_removal(self, i, limit);
    }
    while (fits && self->heap.count > 0 && self->left > target) {
        vertex_removal cheapest = *(vertex_removal *)self->heap.items;
        heap_pop(self->heap.items, self->heap.count--, sizeof cheapest, removal_is_dearer);
        const simplified_vertex *vertex = &self->vertices[cheapest.vertex];
        if (!vertex->removed && vertex->span == cheapest.span &&
            !removal_is_blocked(self, cheapest.vertex)) {
            remove_ring_vertex(self, cheapest.vertex);
            fits = queue_vertex_removal(self, vertex->previous, limit) &&
                   queue_vertex_removal(self, vertex->next, limit);
        }
    }
    return fits;
}

// A removal may unblock a vertex that was passed over, so passes repeat while they remove any.
static bool remove_vertices_within(ring_simplifier *self, double tolerance, size_t target) {
    for (size_t before = SIZE_MAX; self->left < before && self->left > target;) {
        before = self->left;
        if (!run_removal_pass(self, tolerance, target)) {
            return false;
        }
    }
    return true;
}

static void link_ring_vertices(ring_simplifier *self, const size_t *sizes, size_t ring_count) {
    memset(self->cells, 0xFF, self->cell_count * sizeof *self->cells);
    for (uint32_t ring = 0, first = 0; ring < ring_count; first += (uint32_t)sizes[ring++]) {
        uint32_t last = first + (uint32_t)sizes[ring] - 1;
        for (uint32_t i = first; i <= last; i++) {
            uint32_t *cell = vertex_cell_at(self, self->points[i]), next = i < last ? i + 1 : first;
            self->vertices[i] = (simplified_vertex){.previous = i > first ? i - 1 : last,
                                                    .next = next,
                                                    .successor = next,
                                                    .next_in_cell = *cell};
            *cell = i;
        }
        for (uint32_t i = first; i <= last; i++) {
            measure_removal_cost(self, i);
        }
    }
}

static void drop_removed_vertices(const ring_simplifier *self, ab_pixel_rings *rings) {
    abut_vec *points = rings->points.items;
    size_t *sizes = rings->sizes.items;
    rings->points.count = 0;
    for (size_t ring = 0, i = 0; ring < rings->sizes.count; ring++) {
        for (size_t end = i + sizes[ring]; i < end; i++) {
            if (self->vertices[i].removed) {
                sizes[ring]--;
            } else {
                points[rings->points.count++] = points[i];
            }
        }
    }
}

abut_status ab_simplify_rings(ab_pixel_rings *rings, double tolerance, size_t max_vertices,
                              abut_error *error) {
    size_t count = rings->points.count;
    if (max_vertices < 3 * rings->sizes.count) {
        return ab_fail(error, ABUT_OVER_LIMIT,
                       "max_vertices: %u is too few, since each island and hole needs 3 and there "
                       "are %u",
                       (unsigned)max_vertices, (unsigned)rings->sizes.count);
    }
    if (tolerance == 0 && count <= max_vertices) {
        return ABUT_OK;
    }
    abut_vec extent = bounds_of(rings->points.items, count).max;
    ring_simplifier self = {.allocator = rings->allocator,
                            .points = rings->points.items,
                            .count = count,
                            .left = count,
                            .columns = vertex_cell_of(extent.x) + 1};
    self.cell_count = self.columns * (vertex_cell_of(extent.y) + 1);
    self.vertices = ab_allocate(self.allocator, count, sizeof *self.vertices);
    self.cells = ab_allocate(self.allocator, self.cell_count, sizeof *self.cells);
    bool fits = self.vertices && self.cells;
    if (fits) {
        link_ring_vertices(&self, rings->sizes.items, rings->sizes.count);
        fits = remove_vertices_within(&self, tolerance, 0);
    }
    while (fits && self.left > max_vertices && tolerance < vec_length(extent)) {
        tolerance = greater(tolerance * RAISE_TOLERANCE_BY, LEAST_RAISED_TOLERANCE);
        fits = remove_vertices_within(&self, tolerance, max_vertices);
    }
    if (fits) {
        drop_removed_vertices(&self, rings);
    }
    ab_release(self.allocator, self.vertices, count, sizeof *self.vertices);
    ab_release(self.allocator, self.cells, self.cell_count, sizeof *self.cells);
    ab_array_free(self.allocator, &self.heap, sizeof(vertex_removal));
    if (fits && self.left > max_vertices) {
        return ab_fail(
            error, ABUT_OVER_LIMIT,
            "max_vertices: %u is too few to keep the islands and holes apart; %u will do",
            (unsigned)max_vertices, (unsigned)self.left);
    }
    return ab_blame(error, fits ? ABUT_OK : ABUT_OUT_OF_MEMORY, "simplifying an outline");
}
