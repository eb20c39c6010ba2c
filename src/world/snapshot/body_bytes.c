// Writing, hashing and reading the table of bodies, in the format of
// docs/reference/stored-formats.md.
//
// Derived values, such as bounds, are not stored but recomputed. Shapes are numbered in the order
// in which they first appear, so the bytes do not depend on the layout of the shape store.
#include "world/snapshot/body_bytes.h"

#include "shape/shape_bytes.h"
#include "world/bodies/bounds.h"
#include "world/bodies/riding_state.h"

// The size in the file of a free slot, which is the smallest.
enum { LEAST_SLOT_BYTES = 9 };

// The bits of a body's byte of flags in the file.
enum {
    STORED_STATIC = 1,
    STORED_FAST = 2,
    STORED_TOUCH = 4,
    STORED_MIRROR = 8,
    STORED_CONSTRAINED = 16, // Ignored in a file of version 1.
    STORED_APPEARED = 32,
    STORED_CARRIER = 64,    // Version 2 and later.
    STORED_OFFSET = 128,    // Version 2 and later.
    STORED_BODY_FLAGS = 8,  // How many flags there are.
    STORED_BODY_FLAGS_1 = 6 // How many flags version 1 has.
};

// A hitbox's byte of flags has three bits (sensor, off, another follows), and then `faces_off`.
enum { STORED_FACES_SHIFT = 3, STORED_HITBOX_FLAGS = STORED_FACES_SHIFT + 4 };

AB_INLINE uint32_t flag_if(bool condition, uint32_t flag) { return condition ? flag : 0; }

typedef struct body_writer {
    ab_writer out; // A copy of the caller's writer, which the compiler can keep in registers.
    const ab_body_source *source;
    uint32_t shape_count; // How many shapes have been written so far.
} body_writer;

// A shape's first use is written as 0 and then the shape. Each later use is its number, from 1.
AB_INLINE void put_hitbox_shape(body_writer *writer, uint32_t index) {
    const ab_body_source *source = writer->source;
    if (!source->numbers) {
        put_u64(&writer->out, ab_shapes_digest(source->shapes, index));
        return;
    }
    put_u32(&writer->out, source->numbers[index]);
    if (source->numbers[index] == 0) {
        source->numbers[index] = ++writer->shape_count;
        ab_writer out = writer->out;
        ab_put_shape(&out, stored_shape(source->shapes, index));
        writer->out = out;
    }
}

AB_INLINE void put_body(body_writer *writer, uint32_t slot) {
    ab_writer *out = &writer->out;
    const ab_bodies *bodies = writer->source->bodies;
    uint32_t traits = bodies->traits[slot], flags = bodies->flags[slot];
    put_u8(out, flag_if(traits & TRAIT_STATIC, STORED_STATIC) |
                    flag_if(traits & TRAIT_FAST, STORED_FAST) |
                    flag_if(traits & TRAIT_TOUCH, STORED_TOUCH) |
                    flag_if(bodies->poses[slot].mirror, STORED_MIRROR) |
                    flag_if(flags & BODY_CONSTRAINED, STORED_CONSTRAINED) |
                    flag_if(flags & BODY_APPEARED, STORED_APPEARED) |
                    flag_if(flags & BODY_HAS_CARRIER, STORED_CARRIER) |
                    flag_if(flags & BODY_HAS_OFFSET, STORED_OFFSET));
    put_vec(out, bodies->poses[slot].at);
    put_vec(out, bodies->poses[slot].turn);
    if (traits & TRAIT_FAST) {
        put_vec(out, bodies->starts[slot].at);
        put_vec(out, bodies->starts[slot].turn);
    }
    if (flags & BODY_CONSTRAINED) {
        put_vec(out, bodies->pushes[slot]);
    }
    if (flags & BODY_HAS_CARRIER) {
        put_u32(out, bodies->carriers[slot] - CARRIER_SHALLOW_CRUSH);
    }
    if (flags & BODY_HAS_OFFSET) {
        const ab_ride_offset *offset = ab_find_ride_offset(bodies, slot);
        put_vec(out, offset->displacement);
        put_u32(out, offset->by);
        put_u8(out, offset->held_back);
    }
    put_f64(out, weight_of(bodies, slot));
    put_u64(out, bodies->users[slot]);
    put_u32(out, watch_of(bodies, slot));
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox)) {
        put_u8(out, flag_if(hitbox->sensor, 1) | flag_if(hitbox->off, 2) |
                        flag_if(hitbox->next, 4) |
                        (uint32_t)hitbox->faces_off << STORED_FACES_SHIFT);
        put_u32(out, hitbox->category);
        put_u32(out, hitbox->ignore);
        put_hitbox_shape(writer, hitbox->shape);
    }
}

void ab_put_bodies(ab_writer *out, const ab_body_source *source) {
    const ab_bodies *bodies = source->bodies;
    body_writer writer = {*out, source, 0};
    put_u32(&writer.out, bodies->slot_count);
    for (uint32_t slot = 0; slot < bodies->slot_count; slot++) {
        uint32_t generation = bodies->generations[slot];
        put_u32(&writer.out, generation);
        put_u8(&writer.out,
               source->broad ? broad_has_moved(source->broad, slot) : source->changed[slot]);
        if (slot_is_used(bodies, slot)) {
            put_body(&writer, slot);
        } else {
            put_u32(&writer.out, generation ? bodies->shapes[slot] : 0);
        }
    }
    put_u32(&writer.out, bodies->first_free);
    *out = writer.out;
}

typedef struct body_reader {
    ab_reader *in;
    abut_snapshot *snapshot;
    ab_array indices;    // uint32_t: the index in the shape store of each shape read so far.
    uint32_t slot_count; // How many slots the file has, including those not yet read.
} body_reader;

// Reads a hitbox's shape or shape number. Acquires the shape in the store, and returns its index.
static uint32_t get_hitbox_shape(body_reader *reader) {
    ab_reader *in = reader->in;
    ab_shape_store *store = &reader->snapshot->shapes;
    const abut_allocator *allocator = &reader->snapshot->allocator;
    uint32_t number = get_u32(in), index = 0;
    if (!reader_require(in, number <= reader->indices.count,
                        "a hitbox names a shape that is not there")) {
        return 0;
    }
    if (number > 0) {
        index = ((const uint32_t *)reader->indices.items)[number - 1];
        reader_require_memory(
            in, ab_shapes_acquire(store, allocator, stored_shape(store, index), &index));
        return index;
    }
    abut_shape shape = ab_get_shape(in, allocator);
    if (reader_ok(in) &&
        reader_require_memory(in, ab_shapes_acquire(store, allocator, &shape, &index))) {
        uint32_t *kept = ab_array_push(allocator, &reader->indices, sizeof *kept);
        if (reader_require_memory(in, kept != NULL)) {
            *kept = index;
        }
    }
    abut_shape_release(&shape);
    return index;
}

// Reads a body's hitboxes. All but the first are appended to `extra_hitboxes` in order, so each
// one's `next` is the entry that is about to be appended.
static void get_hitboxes(body_reader *reader, ab_hitbox *first) {
    ab_reader *in = reader->in;
    ab_bodies *bodies = &reader->snapshot->bodies;
    ab_hitbox *hitbox = first;
    for (uint32_t count = 1;; count++) {
        uint32_t flags = ab_get_flags(in, STORED_HITBOX_FLAGS);
        hitbox->sensor = flags & 1;
        hitbox->off = flags & 2;
        hitbox->faces_off = (uint8_t)(flags >> STORED_FACES_SHIFT);
        hitbox->next = flags & 4 ? (uint32_t)bodies->extra_hitboxes.count + 1 : 0;
        hitbox->category = get_u32(in);
        reader_require(in, hitbox->category != 0, "a hitbox has no category");
        hitbox->ignore = get_u32(in);
        hitbox->shape = get_hitbox_shape(reader);
        if (!hitbox->next ||
            !reader_require(in, count < ABUT_MAX_HITBOXES, "a body has too many hitboxes")) {
            return;
        }
        hitbox =
            ab_array_push(&reader->snapshot->allocator, &bodies->extra_hitboxes, sizeof *hitbox);
        if (!reader_require_memory(in, hitbox != NULL)) {
            return;
        }
    }
}

// Version 1 stores no turn for the start of a sweep, so the body's present turn is used.
static ab_sweep_start get_sweep_start(ab_reader *in, const abut_pose *now) {
    abut_pose start = {.at = ab_get_vec(in)};
    start.turn = in->version >= 2 ? ab_get_vec(in) : now->turn;
    reader_require(in, check_pose(&start) == ABUT_OK, "a body's start is out of range");
    return (ab_sweep_start){start.at, start.turn};
}

static void get_last_push(body_reader *reader, uint32_t slot, uint32_t stored) {
    ab_reader *in = reader->in;
    ab_bodies *bodies = &reader->snapshot->bodies;
    abut_vec push = ab_get_vec(in);
    if (reader_require(in, !(stored & STORED_STATIC) && vec_largest(push) <= 2 * AB_MAX_COORDINATE,
                       "a body's push makes no sense") &&
        reader_require_memory(
            in, ab_bodies_grow(bodies, &reader->snapshot->allocator, 0, COLUMN_PUSHES))) {
        bodies->pushes[slot] = push;
        bodies->flags[slot] |= BODY_CONSTRAINED;
    }
}

static void get_riding_state(body_reader *reader, uint32_t slot, uint32_t stored) {
    ab_reader *in = reader->in;
    ab_bodies *bodies = &reader->snapshot->bodies;
    if (stored & STORED_CARRIER) {
        uint32_t carrier = get_u32(in) + CARRIER_SHALLOW_CRUSH;
        reader_require(in,
                       carrier != CARRIER_UNKNOWN && carrier != carrier_for_slot(slot) &&
                           carrier < carrier_for_slot(reader->slot_count),
                       "a body's carrier is not there");
        set_carrier(bodies, slot, carrier);
    }
    if (stored & STORED_OFFSET) {
        ab_ride_offset offset = {ab_get_vec(in), .slot = slot};
        offset.by = get_u32(in);
        offset.held_back = ab_get_flags(in, 1);
        if (reader_require(in,
                           carrier_of(bodies, slot) >= FIRST_BODY_CARRIER &&
                               offset.by < reader->slot_count &&
                               check_vec(offset.displacement) == ABUT_OK,
                           "a body's offset makes no sense")) {
            reader_require(in, ab_add_ride_offset(bodies, &offset),
                           "too many bodies have an offset");
        }
    }
}

static void get_body(body_reader *reader, uint32_t slot) {
    ab_reader *in = reader->in;
    ab_bodies *bodies = &reader->snapshot->bodies;
    uint32_t stored = ab_get_flags(in, in->version >= 2 ? STORED_BODY_FLAGS : STORED_BODY_FLAGS_1);
    abut_pose *pose = &bodies->poses[slot];
    pose->at = ab_get_vec(in);
    pose->turn = ab_get_vec(in);
    pose->mirror = stored & STORED_MIRROR;
    ab_body_options options = {.fast = stored & STORED_FAST};
    reader_require(in, check_pose(pose) == ABUT_OK, "a body's pose is out of range");
    if (options.fast) {
        options.start = get_sweep_start(in, pose);
    }
    bodies->flags[slot] = (uint8_t)flag_if(stored & STORED_APPEARED, BODY_APPEARED);
    if ((stored & STORED_CONSTRAINED) && in->version >= 2) {
        get_last_push(reader, slot, stored);
    }
    get_riding_state(reader, slot, stored);
    options.weight = ab_get_f64(in);
    reader_require(in,
                   options.weight >= 1 / AB_MAX_COORDINATE && options.weight <= AB_MAX_COORDINATE,
                   "a body's weight is out of range");
    bodies->users[slot] = get_u64(in);
    options.watch = get_u32(in);
    get_hitboxes(reader, &options.first);
    if (!reader_ok(in) ||
        !reader_require_memory(
            in, ab_bodies_reserve_columns(bodies, &reader->snapshot->allocator, &options))) {
        return;
    }
    ab_bodies_set_options(bodies, slot, &options);
    ab_bodies_set_traits(
        bodies, slot,
        flag_if(stored & STORED_STATIC, TRAIT_STATIC) | flag_if(stored & STORED_FAST, TRAIT_FAST) |
            flag_if(stored & STORED_TOUCH, TRAIT_TOUCH) | flag_if(options.watch, TRAIT_WATCH) |
            flag_if(needs_filtering(&options.first), TRAIT_FILTERED));
    ab_update_body_bounds(bodies, slot, &reader->snapshot->shapes);
    bodies->count++;
}

// Checks the list of free slots. A list that ends after exactly `free_count` free slots has no
// cycle, and so holds each free slot once.
static void check_free_slots(ab_reader *in, const ab_bodies *bodies, uint32_t free_count) {
    uint32_t link = bodies->first_free;
    for (; free_count > 0 && link > 0 && link <= bodies->slot_count &&
           !slot_is_used(bodies, link - 1) && bodies->generations[link - 1] != 0;
         free_count--) {
        link = bodies->shapes[link - 1];
    }
    reader_require(in, free_count == 0 && link == 0, "the list of free slots is broken");
}

void ab_get_bodies(ab_reader *in, abut_snapshot *snapshot) {
    ab_bodies *bodies = &snapshot->bodies;
    const abut_allocator *allocator = &snapshot->allocator;
    uint32_t count = ab_get_count(in, ABUT_MAX_BODIES, LEAST_SLOT_BYTES), free_count = 0;
    body_reader reader = {.in = in, .snapshot = snapshot, .slot_count = count};
    reader_require_memory(in,
                          ab_bodies_grow(bodies, allocator, count, 0) &&
                              ab_array_reserve(allocator, &snapshot->changed, count, sizeof(bool)));
    for (uint32_t slot = 0; slot < count && reader_ok(in); slot++) {
        snapshot->changed.count = ++bodies->slot_count;
        bodies->generations[slot] = get_u32(in);
        snapshot_changed_slots(snapshot)[slot] = ab_get_flags(in, 1);
        bodies->flags[slot] = bodies->traits[slot] = 0;
        if (slot_is_used(bodies, slot)) {
            get_body(&reader, slot);
            continue;
        }
        bodies->poses[slot] = (abut_pose){0};
        bodies->bounds[slot] = bounds_empty();
        bodies->shapes[slot] = get_u32(in);
        free_count += bodies->generations[slot] != 0;
        reader_require(in, bodies->generations[slot] || !bodies->shapes[slot],
                       "a retired slot has a link");
    }
    ab_array_free(allocator, &reader.indices, sizeof(uint32_t));
    bodies->first_free = get_u32(in);
    if (reader_ok(in)) {
        check_free_slots(in, bodies, free_count);
    }
}
