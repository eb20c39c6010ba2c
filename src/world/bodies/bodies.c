// The table of bodies, as a structure of arrays: each column is an array that is indexed by slot.
//
// All columns are carved out of one allocation. Free slots form a linked list through the `shapes`
// column.
#include "world/bodies/bodies.h"

#include "base/copy.h"

#include <string.h>

// The table grows by only 1/32 and a few slots at a time, because its spare slots add to the memory
// that each body costs.
enum { TABLE_GROWTH_DIVISOR = 32, LEAST_TABLE_GROWTH = 32 };

// Lists each column with its COLUMN_ bit, or 0 if it always exists. The order keeps every column
// aligned within the one allocation.
#define EACH_COLUMN(DO)                                                                            \
    DO(poses, 0)                                                                                   \
    DO(bounds, 0)                                                                                  \
    DO(starts, COLUMN_STARTS)                                                                      \
    DO(pushes, COLUMN_PUSHES)                                                                      \
    DO(weights, COLUMN_WEIGHTS)                                                                    \
    DO(users, 0)                                                                                   \
    DO(relative_bounds, 0)                                                                         \
    DO(hitboxes, COLUMN_HITBOXES)                                                                  \
    DO(shapes, 0)                                                                                  \
    DO(generations, 0)                                                                             \
    DO(watches, COLUMN_WATCHES)                                                                    \
    DO(carriers, 0)                                                                                \
    DO(flags, 0)                                                                                   \
    DO(traits, 0)

_Static_assert(offsetof(ab_bodies, count) == 14 * sizeof(void *),
               "a new column must be listed above, and be stored or rebuilt in body_bytes.c");

AB_INLINE size_t size_if_present(size_t size, uint32_t option, uint32_t columns) {
    return (option & ~columns) == 0 ? size : 0;
}

static size_t bytes_per_slot(const ab_bodies *bodies) {
    size_t size = 0;
#define ADD_COLUMN_SIZE(column, option)                                                            \
    size += size_if_present(sizeof *bodies->column, option, bodies->columns);
    EACH_COLUMN(ADD_COLUMN_SIZE)
#undef ADD_COLUMN_SIZE
    return size;
}

static void *carve_column(char **cursor, const ab_bodies *bodies, size_t item_size,
                          uint32_t option) {
    size_t size = size_if_present(item_size, option, bodies->columns) * bodies->capacity;
    *cursor += size;
    return size > 0 ? *cursor - size : NULL;
}

static void copy_column(void *to, const void *from, size_t count, size_t item_size) {
    copy_items(to, from, from ? count : 0, item_size);
}

// `to` must have every column that `from` has. If only `to` has weights or hitboxes, it gets their
// defaults.
static void copy_columns(const ab_bodies *to, const ab_bodies *from) {
    uint32_t count = from->slot_count;
#define COPY_COLUMN(column, option)                                                                \
    copy_column(to->column, from->column, count, sizeof *to->column);
    EACH_COLUMN(COPY_COLUMN)
#undef COPY_COLUMN
    for (uint32_t slot = 0; to->weights && !from->weights && slot < count; slot++) {
        to->weights[slot] = weight_of(from, slot);
    }
    for (uint32_t slot = 0; to->hitboxes && !from->hitboxes && slot < count; slot++) {
        to->hitboxes[slot] = first_hitbox(from, slot);
    }
}

bool ab_bodies_grow(ab_bodies *bodies, const abut_allocator *allocator, uint32_t capacity,
                    uint32_t columns) {
    if (capacity <= bodies->capacity && (columns & ~bodies->columns) == 0) {
        return true;
    }
    if (!ab_array_reserve(allocator, &bodies->offsets,
                          capacity < AB_MOST_RIDE_OFFSETS ? capacity : AB_MOST_RIDE_OFFSETS,
                          sizeof(ab_ride_offset))) {
        return false;
    }
    ab_bodies grown = *bodies;
    grown.capacity = capacity > bodies->capacity ? capacity : bodies->capacity;
    grown.columns |= columns;
    char *cursor = ab_allocate(allocator, grown.capacity, bytes_per_slot(&grown));
    if (!cursor) {
        return false;
    }
#define CARVE_COLUMN(column, option)                                                               \
    grown.column = carve_column(&cursor, &grown, sizeof *grown.column, option);
    EACH_COLUMN(CARVE_COLUMN)
#undef CARVE_COLUMN
    copy_columns(&grown, bodies);
    ab_release(allocator, bodies->poses, bodies->capacity, bytes_per_slot(bodies));
    *bodies = grown;
    return true;
}

bool ab_bodies_reserve_slot(ab_bodies *bodies, const abut_allocator *allocator) {
    uint32_t count = bodies->slot_count;
    return bodies->first_free != 0 || count < bodies->capacity ||
           ab_bodies_grow(bodies, allocator,
                          count + count / TABLE_GROWTH_DIVISOR + LEAST_TABLE_GROWTH, 0);
}

bool ab_bodies_prepare_copy(ab_bodies *to, const abut_allocator *allocator, const ab_bodies *from) {
    uint32_t capacity = from->slot_count <= to->capacity ? to->capacity : from->capacity;
    return (from->slot_count == 0 || ab_bodies_grow(to, allocator, capacity, from->columns)) &&
           ab_array_reserve(allocator, &to->extra_hitboxes, from->extra_hitboxes.count,
                            sizeof(ab_hitbox));
}

void ab_bodies_copy(ab_bodies *to, const ab_bodies *from) {
    ab_bodies own = *to;
    *to = *from;
#define KEEP_COLUMN(column, option) to->column = own.column;
    EACH_COLUMN(KEEP_COLUMN)
#undef KEEP_COLUMN
    to->capacity = own.capacity;
    to->columns = own.columns;
    to->extra_hitboxes = own.extra_hitboxes;
    to->offsets = own.offsets;
    copy_columns(to, from);
    array_copy(&to->extra_hitboxes, &from->extra_hitboxes, sizeof(ab_hitbox));
    array_copy(&to->offsets, &from->offsets, sizeof(ab_ride_offset));
}

bool ab_bodies_reserve_columns(ab_bodies *bodies, const abut_allocator *allocator,
                               const ab_body_options *options) {
    return ab_bodies_grow(bodies, allocator, bodies->capacity,
                          (options->fast ? COLUMN_STARTS : 0U) |
                              (options->weight != 1 ? COLUMN_WEIGHTS : 0U) |
                              (is_plain_hitbox(&options->first) ? 0U : COLUMN_HITBOXES) |
                              (options->watch ? COLUMN_WATCHES : 0U));
}

void ab_bodies_set_options(ab_bodies *bodies, uint32_t slot, const ab_body_options *options) {
    set_first_hitbox(bodies, slot, options->first);
    if (options->fast) {
        bodies->starts[slot] = options->start;
    }
    if (bodies->weights) {
        bodies->weights[slot] = options->weight;
    }
    if (options->watch) {
        bodies->watches[slot] = options->watch;
    }
}

uint32_t ab_bodies_claim_slot(ab_bodies *bodies) {
    uint32_t slot = 0;
    if (bodies->first_free != 0) {
        slot = bodies->first_free - 1;
        bodies->first_free = bodies->shapes[slot];
    } else {
        slot = bodies->slot_count++;
        bodies->generations[slot] = bodies->flags[slot] = bodies->traits[slot] = 0;
    }
    bodies->generations[slot]++;
    bodies->count++;
    return slot;
}

void ab_bodies_release_slot(ab_bodies *bodies, uint32_t slot) {
    bodies->bounds[slot] = bounds_empty();
    bodies->flags[slot] = 0;
    ab_bodies_set_traits(bodies, slot, 0);
    bodies->count--;
    // A slot whose generation wraps round to 0 is never used again, so that old handles stay stale.
    if (++bodies->generations[slot] != 0) {
        bodies->shapes[slot] = bodies->first_free;
        bodies->first_free = slot + 1;
    }
}

void ab_bodies_set_traits(ab_bodies *bodies, uint32_t slot, uint32_t traits) {
    for (uint32_t i = 0; i < TRAIT_COUNT; i++) {
        bodies->trait_counts[i] += (traits >> i & 1) - ((uint32_t)bodies->traits[slot] >> i & 1);
    }
    bodies->traits[slot] = (uint8_t)traits;
}

uint32_t ab_bodies_next_with(const ab_bodies *bodies, uint32_t slot, uint32_t traits) {
    if (!any_body_has(bodies, traits)) {
        return bodies->slot_count;
    }
    // Skips eight slots at a time while none of them matches.
    for (uint64_t eight = 0; slot + sizeof eight <= bodies->slot_count; slot += sizeof eight) {
        memcpy(&eight, bodies->traits + slot, sizeof eight);
        if (eight & in_each_byte(traits)) {
            break;
        }
    }
    while (slot < bodies->slot_count && !(bodies->traits[slot] & traits)) {
        slot++;
    }
    return slot;
}

void ab_bodies_free(ab_bodies *bodies, const abut_allocator *allocator) {
    ab_release(allocator, bodies->poses, bodies->capacity, bytes_per_slot(bodies));
    ab_array_free(allocator, &bodies->extra_hitboxes, sizeof(ab_hitbox));
    ab_array_free(allocator, &bodies->offsets, sizeof(ab_ride_offset));
    *bodies = (ab_bodies){0};
}
