// Hertel and Mehlhorn's merging: a diagonal goes if the face that it leaves is convex. The longest
// are tried first, which keeps pieces fat. No corner may become straight, for the piece would lose
// it and no longer share whole edges with its neighbours.
#include "shape/decompose/partition.h"

#include "base/heap.h"

typedef struct diagonal {
    float length;
    uint32_t side;
} diagonal;

static bool longer(const void *a, const void *b) {
    return ((const diagonal *)a)->length > ((const diagonal *)b)->length;
}

static uint32_t corner_count(const ab_side *sides, uint32_t first) {
    uint32_t count = 1;
    for (uint32_t side = sides[first].next; side != first; side = sides[side].next) {
        count++;
    }
    return count;
}

// Whether the corner at the start of a diagonal would be convex without it.
static bool convex_without(const ab_partition *partition, uint32_t side) {
    const ab_side *sides = partition->sides;
    return ab_orient(side_start(partition, sides[side].previous), side_start(partition, side),
                     side_start(partition, sides[sides[side ^ 1].next].next)) > 0;
}

static void remove_if_spare(ab_partition *partition, uint32_t side) {
    ab_side *sides = partition->sides;
    uint32_t back = side ^ 1;
    if (convex_without(partition, side) && convex_without(partition, back) &&
        corner_count(sides, side) + corner_count(sides, back) - 2 <= ABUT_INLINE_VERTICES) {
        join_sides(sides, sides[side].previous, sides[back].next);
        join_sides(sides, sides[back].previous, sides[side].next);
        sides[side].next = sides[back].next = NO_EDGE;
    }
}

static void add_faces(ab_partition *partition, ab_builder *builder) {
    ab_side *sides = partition->sides;
    for (uint32_t first = 0; first < partition->count; first++) {
        abut_vec face[ABUT_INLINE_VERTICES];
        size_t count = 0;
        for (uint32_t side = first, next; (next = sides[side].next) != NO_EDGE; side = next) {
            face[count++] = side_start(partition, side);
            sides[side].next = NO_EDGE;
        }
        if (count > 0) {
            ab_builder_add(builder, face, count, NULL, 0, 0);
        }
    }
}

bool ab_add_merged(ab_partition *partition, ab_builder *builder) {
    uint32_t count = (partition->count - partition->first_diagonal) / 2;
    diagonal *order = ab_allocate(&builder->allocator, count, sizeof *order);
    if (!order) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t side = partition->first_diagonal + 2 * i;
        abut_vec span = vec_sub(side_start(partition, side), side_start(partition, side ^ 1));
        order[i] = (diagonal){(float)vec_length(span), side};
    }
    heap_sort(order, count, sizeof *order, longer);
    for (uint32_t i = 0; i < count; i++) {
        remove_if_spare(partition, order[i].side);
    }
    ab_release(&builder->allocator, order, count, sizeof *order);
    add_faces(partition, builder);
    return true;
}
