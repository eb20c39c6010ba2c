// Lawson's edge flips, which turn a triangulation into the constrained Delaunay one, whose
// triangles are the least thin. Finishing can take n^2 flips, so the number of flips is limited.
// Stopping early is harmless: thin triangles only make queries slower.
//
//     d---b          d---b
//     | / |    ->    | \ |
//     a---c          a---c
#include "shape/decompose/partition.h"

// With n diagonals, the limit is about this number times n log2(n) flips.
enum { FLIPS_PER_DOUBLING = 2 };

// A diagonal is not flipped if its four corners are on one circle within this relative error, as on
// a grid. Rounding could otherwise flip such a diagonal back and forth.
#define COCIRCULAR_TOLERANCE 1e-9

// The diagonals that have yet to be tested.
typedef struct flip_stack {
    uint32_t *half_edges;
    bool *listed; // Whether each diagonal is on the stack, by its half-edge index over 2.
    uint32_t count;
} flip_stack;

// The Delaunay test for the diagonal from a to b: whether the angles that face it, at c and d, add
// up to more than half a turn. The two new triangles must also have area, by an exact test.
static bool should_flip_diagonal(abut_vec a, abut_vec b, abut_vec c, abut_vec d) {
    abut_vec ca = vec_sub(a, c), cb = vec_sub(b, c), da = vec_sub(a, d), db = vec_sub(b, d);
    double first = vec_cross(ca, cb) * vec_dot(da, db),
           second = vec_cross(db, da) * vec_dot(ca, cb);
    return first + second < -COCIRCULAR_TOLERANCE * (fabs(first) + fabs(second)) &&
           ab_orient(c, a, d) > 0 && ab_orient(d, b, c) > 0;
}

// Pushes a half-edge, unless it lies on a border or its diagonal is already on the stack.
static void push_diagonal(flip_stack *todo, const ab_partition *partition, uint32_t half_edge) {
    if (half_edge >= partition->first_diagonal && !todo->listed[half_edge / 2]) {
        todo->listed[half_edge / 2] = true;
        todo->half_edges[todo->count++] = half_edge;
    }
}

// Flips the diagonal `ab` if it fails the Delaunay test, and then pushes the four edges around it
// to be tested again. Each half-edge variable is named after its two corners.
static bool flip_if_better(ab_partition *partition, flip_stack *todo, uint32_t ab) {
    ab_half_edge *half_edges = partition->half_edges;
    uint32_t ba = ab ^ 1, bc = half_edges[ab].next, ca = half_edges[ab].previous;
    uint32_t ad = half_edges[ba].next, db = half_edges[ba].previous;
    if (!should_flip_diagonal(half_edge_start(partition, ab), half_edge_start(partition, ba),
                              half_edge_start(partition, ca), half_edge_start(partition, db))) {
        return false;
    }
    half_edges[ab] = (ab_half_edge){half_edges[db].from, ca, ad};
    half_edges[ca] = (ab_half_edge){half_edges[ca].from, ad, ab};
    half_edges[ad] = (ab_half_edge){half_edges[ad].from, ab, ca};
    half_edges[ba] = (ab_half_edge){half_edges[ca].from, db, bc};
    half_edges[db] = (ab_half_edge){half_edges[db].from, bc, ba};
    half_edges[bc] = (ab_half_edge){half_edges[bc].from, ba, db};
    push_diagonal(todo, partition, bc);
    push_diagonal(todo, partition, ca);
    push_diagonal(todo, partition, ad);
    push_diagonal(todo, partition, db);
    return true;
}

static void flip_diagonals(ab_partition *partition, flip_stack *todo) {
    uint32_t diagonals = (partition->count - partition->first_diagonal) / 2;
    size_t flips_left = 0;
    for (uint32_t rest = diagonals; rest > 0; rest /= 2) {
        flips_left += (size_t)FLIPS_PER_DOUBLING * diagonals;
    }
    for (uint32_t half_edge = partition->first_diagonal; half_edge < partition->count;
         half_edge += 2) {
        todo->listed[half_edge / 2] = false;
        push_diagonal(todo, partition, half_edge);
    }
    while (todo->count > 0 && flips_left > 0) {
        uint32_t half_edge = todo->half_edges[--todo->count];
        todo->listed[half_edge / 2] = false;
        flips_left -= flip_if_better(partition, todo, half_edge);
    }
}

bool ab_flip_towards_delaunay(ab_partition *partition, const abut_allocator *allocator) {
    size_t pairs = partition->count / 2;
    flip_stack todo = {0};
    todo.half_edges = ab_allocate(allocator, pairs, sizeof *todo.half_edges);
    todo.listed = ab_allocate(allocator, pairs, sizeof *todo.listed);
    bool ready = todo.half_edges && todo.listed;
    if (ready) {
        flip_diagonals(partition, &todo);
    }
    ab_release(allocator, todo.half_edges, pairs, sizeof *todo.half_edges);
    ab_release(allocator, todo.listed, pairs, sizeof *todo.listed);
    return ready;
}
