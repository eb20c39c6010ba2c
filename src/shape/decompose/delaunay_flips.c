// Lawson's flips, which lead towards the Delaunay triangulation. Getting all the way can take n^2
// of them, so they are rationed: thin triangles only cost queries time.
#include "shape/decompose/partition.h"

// For each diagonal and each doubling of their number.
enum { FLIPS_PER_LEVEL = 2 };

// Four corners that are this close to one circle, as on a grid, are left as they are.
#define ON_ONE_CIRCLE 1e-9

// The diagonals still to be looked at, each at most once.
typedef struct agenda {
    uint32_t *sides;
    bool *listed;
    uint32_t count;
} agenda;

// Whether the angles that face the diagonal from a to b, at c and d, add up to over a half turn.
static bool should_flip(abut_vec a, abut_vec b, abut_vec c, abut_vec d) {
    abut_vec ca = vec_sub(a, c), cb = vec_sub(b, c), da = vec_sub(a, d), db = vec_sub(b, d);
    double first = vec_cross(ca, cb) * vec_dot(da, db),
           second = vec_cross(db, da) * vec_dot(ca, cb);
    return first + second < -ON_ONE_CIRCLE * (fabs(first) + fabs(second)) &&
           ab_orient(c, a, d) > 0 && ab_orient(d, b, c) > 0;
}

static void list(agenda *todo, const ab_partition *partition, uint32_t side) {
    if (side >= partition->first_diagonal && !todo->listed[side / 2]) {
        todo->listed[side / 2] = true;
        todo->sides[todo->count++] = side;
    }
}

static bool flip_if_better(ab_partition *partition, agenda *todo, uint32_t ab) {
    ab_side *sides = partition->sides;
    uint32_t ba = ab ^ 1, bc = sides[ab].next, ca = sides[ab].previous;
    uint32_t ad = sides[ba].next, db = sides[ba].previous;
    if (!should_flip(side_start(partition, ab), side_start(partition, ba),
                     side_start(partition, ca), side_start(partition, db))) {
        return false;
    }
    sides[ab] = (ab_side){sides[db].from, ca, ad};
    sides[ca] = (ab_side){sides[ca].from, ad, ab};
    sides[ad] = (ab_side){sides[ad].from, ab, ca};
    sides[ba] = (ab_side){sides[ca].from, db, bc};
    sides[db] = (ab_side){sides[db].from, bc, ba};
    sides[bc] = (ab_side){sides[bc].from, ba, db};
    list(todo, partition, bc);
    list(todo, partition, ca);
    list(todo, partition, ad);
    list(todo, partition, db);
    return true;
}

static void flip_all(ab_partition *partition, agenda *todo) {
    uint32_t diagonals = (partition->count - partition->first_diagonal) / 2;
    size_t ration = 0;
    for (uint32_t rest = diagonals; rest > 0; rest /= 2) {
        ration += (size_t)FLIPS_PER_LEVEL * diagonals;
    }
    for (uint32_t side = partition->first_diagonal; side < partition->count; side += 2) {
        todo->listed[side / 2] = false;
        list(todo, partition, side);
    }
    while (todo->count > 0 && ration > 0) {
        uint32_t side = todo->sides[--todo->count];
        todo->listed[side / 2] = false;
        ration -= flip_if_better(partition, todo, side);
    }
}

bool ab_fatten_triangles(ab_partition *partition, const abut_allocator *allocator) {
    size_t pairs = partition->count / 2;
    agenda todo = {0};
    todo.sides = ab_allocate(allocator, pairs, sizeof *todo.sides);
    todo.listed = ab_allocate(allocator, pairs, sizeof *todo.listed);
    bool ready = todo.sides && todo.listed;
    if (ready) {
        flip_all(partition, &todo);
    }
    ab_release(allocator, todo.sides, pairs, sizeof *todo.sides);
    ab_release(allocator, todo.listed, pairs, sizeof *todo.listed);
    return ready;
}
