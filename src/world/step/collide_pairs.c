// The narrow phase of a step: from pairs of hitboxes to contacts.
//
// The pairs are split into task ranges, and each range goes through the SIMD kernels a batch at a
// time. The contacts end in the order of their pairs, however the tasks are scheduled.
#include "world/step/collide_pairs.h"

#include "base/copy.h"
#include "base/hints.h"
#include "base/tasks/parallel_for.h"
#include "narrow/contact.h"
#include "narrow/kernels/batch.h"
#include "world/step/contact_reuse.h"
#include "world/step/fast_bodies.h"

enum { LEAST_NARROW_PAIRS_PER_TASK = 384, NARROW_TASKS_PER_THREAD = 8 };

// The array of contacts is prefetched this many contacts ahead of the one that is being written.
enum { CONTACT_PREFETCH_AHEAD = 24 };

// A task range that starts after all earlier ranges are in place writes its contacts in place too:
// straight after theirs, in the world's array. Any other range writes to the spare array, from the
// index of its first pair on, and its contacts are copied afterwards.
typedef struct narrow_job {
    const abut_world *world;
    const abut_pair *pairs; // Of hitbox ids.
    size_t pair_count;
    bool plain; // No body has TRAIT_FAST, TRAIT_TOUCH or TRAIT_FILTERED.
    // How many ranges have written in place. It is NONE_IN_PLACE if none may, because the last
    // step's contacts have not been retired yet.
    _Atomic uint32_t ranges_in_place;
    uint32_t count_in_place; // How many contacts have been written in place.
    uint32_t first_to_copy;  // The first range that wrote to the spare array.
    struct {
        uint32_t begin, count; // The range's contacts in the spare array.
        uint32_t place;        // Their final index among the fresh contacts.
        abut_status status;
    } written[AB_MAX_TASK_RANGES];
} narrow_job;

#define NONE_IN_PLACE UINT32_MAX

// Where a task range writes its contacts.
typedef struct contact_writer {
    abut_body_contact *contacts;
    ab_contact_key *keys; // Null if `contacts` is the spare array.
    size_t count;
    abut_status status;
} contact_writer;

AB_INLINE abut_pair slots_of_ids(abut_pair pair) {
    return (abut_pair){slot_of_id(pair.a), slot_of_id(pair.b)};
}

// The hitbox with this id, or null if its body does not have TRAIT_FILTERED.
AB_INLINE const ab_hitbox *filtered_hitbox(const ab_bodies *bodies, uint32_t id) {
    uint32_t slot = slot_of_id(id);
    return bodies->traits[slot] & TRAIT_FILTERED
               ? hitbox_after(bodies, &bodies->hitboxes[slot], hitbox_of_id(id))
               : NULL;
}

AB_INLINE uint32_t shape_index_of_id(const ab_bodies *bodies, uint32_t id) {
    return AB_RARELY(hitbox_of_id(id)) ? filtered_hitbox(bodies, id)->shape : bodies->shapes[id];
}

AB_INLINE bool is_sensor_id(const ab_bodies *bodies, uint32_t id) {
    const ab_hitbox *hitbox = filtered_hitbox(bodies, id);
    return hitbox && hitbox->sensor;
}

AB_INLINE bool has_fast_or_touch(const ab_bodies *bodies, abut_pair slots) {
    return (bodies->traits[slots.a] | bodies->traits[slots.b]) & (TRAIT_FAST | TRAIT_TOUCH);
}

// Prefetches the pose and the shape's first cache line. That line tells the batch which other parts
// of the shape it needs.
AB_INLINE ab_pair_side prefetched_pair_side(const abut_shape *shape, const abut_pose *pose) {
    prefetch(shape);
    prefetch(pose);
    prefetch(&pose->mirror);
    return (ab_pair_side){shape, pose};
}

// Callers pass a constant for `plain`, so the compiler makes a copy of this loop with no code for
// filters.
AB_INLINE void fill_pair_batch(const abut_world *world, const abut_pair *pairs, bool plain,
                               ab_batch *batch) {
    const ab_bodies bodies = world->bodies; // Local copies of the world's fields stay in registers.
    const ab_shape_store store = world->shapes;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        abut_pair pair = pairs[i], slots = plain ? pair : slots_of_ids(pair);
        uint32_t a = plain ? bodies.shapes[pair.a] : shape_index_of_id(&world->bodies, pair.a);
        uint32_t b = plain ? bodies.shapes[pair.b] : shape_index_of_id(&world->bodies, pair.b);
        batch->sides[2 * i] = prefetched_pair_side(stored_shape(&store, a), &bodies.poses[slots.a]);
        batch->sides[2 * i + 1] =
            prefetched_pair_side(stored_shape(&store, b), &bodies.poses[slots.b]);
    }
}

// This function is not inlined, so that the large batch is off the stack before
// finish_pair_singly() runs.
static AB_NOINLINE void collide_pair_batch(const narrow_job *job, const abut_pair *pairs,
                                           uint32_t count, ab_batch_results *results) {
    ab_batch batch;
    batch.count = count;
    if (job->plain) {
        fill_pair_batch(job->world, pairs, true, &batch);
    } else {
        fill_pair_batch(job->world, pairs, false, &batch);
    }
    ab_collide_batch(job->world->kernels, &batch, results);
}

// Finishes the contact of a pair that the batch left undecided, or that has a `fast` or `touch`
// body. `depth` is the batch's result. Returns whether the pair has a contact.
static AB_NOINLINE bool finish_pair_singly(const abut_world *world, abut_pair hitboxes,
                                           double depth, abut_body_contact *out,
                                           abut_status *status) {
    const ab_bodies *bodies = &world->bodies;
    abut_pair slots = slots_of_ids(hitboxes);
    ab_pair pair = {stored_shape(&world->shapes, shape_index_of_id(bodies, hitboxes.a)),
                    stored_shape(&world->shapes, shape_index_of_id(bodies, hitboxes.b)),
                    &bodies->poses[slots.a], &bodies->poses[slots.b]};
    bool hit = depth > 0;
    if (depth == AB_BATCH_UNDECIDED) {
        ab_collide(world->kernels, pair.a, pair.pose_a, pair.b, pair.pose_b, &out->contact);
        *status = first_failure(*status, out->contact.status);
        hit = out->contact.hit;
    }
    if (!hit) {
        return has_fast_or_touch(bodies, slots) &&
               ab_meet_without_overlap(world, slots, &pair, out, status);
    }
    if ((bodies->traits[slots.a] | bodies->traits[slots.b]) & TRAIT_FAST) {
        out->t = ab_time_of_meeting(world, slots, &pair);
    }
    return true;
}

// Lists the pairs of a batch that may have a contact, and returns how many there are. It also
// prefetches what is read next: the bodies' generations, and the shape indices of the next batch.
AB_INLINE size_t list_possible_contacts(const narrow_job *job, const abut_pair *pairs, size_t count,
                                        const ab_batch_results *results, bool plain,
                                        uint16_t *listed) {
    const ab_bodies *bodies = &job->world->bodies;
    size_t left = job->pair_count - (size_t)(pairs - job->pairs), listed_count = 0;
    const abut_pair *next = pairs + (left >= 2 * count ? count : 0);
    for (size_t i = 0; i < count; i++) {
        abut_pair slots = plain ? pairs[i] : slots_of_ids(pairs[i]);
        prefetch(&bodies->generations[slots.b]);
        prefetch(&bodies->shapes[plain ? next[i].b : slot_of_id(next[i].b)]);
        listed[listed_count] = (uint16_t)i;
        bool always = !plain && has_fast_or_touch(bodies, slots);
        listed_count += !batch_finds_apart(results, i) | always;
    }
    return listed_count;
}

// Appends a batch's contacts, and their keys, to `writer`. Callers pass a constant for `plain`, so
// a world with no filters and no `fast` or `touch` body pays nothing for those features.
AB_INLINE void write_batch_contacts(const narrow_job *job, const abut_pair *pairs, size_t count,
                                    const ab_batch_results *results, bool plain,
                                    contact_writer *writer) {
    const ab_bodies *bodies = &job->world->bodies;
    const uint32_t *generations = bodies->generations;
    uint16_t listed[AB_BATCH];
    size_t listed_count = list_possible_contacts(job, pairs, count, results, plain, listed);
    abut_body_contact *out = writer->contacts + writer->count;
    ab_contact_key unwanted[1], *key = writer->keys ? writer->keys + writer->count : unwanted;
    size_t key_step = writer->keys != NULL;
    size_t ahead = job->pair_count - writer->count >= count + CONTACT_PREFETCH_AHEAD
                       ? CONTACT_PREFETCH_AHEAD
                       : 0;
    for (const uint16_t *next = listed; next < listed + listed_count; next++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): the list is filled in.
        abut_pair pair = pairs[*next], slots = plain ? pair : slots_of_ids(pair);
        abut_pair hitboxes = {plain ? 0 : hitbox_of_id(pair.a), plain ? 0 : hitbox_of_id(pair.b)};
        abut_pair pair_generations = {generations[slots.a], generations[slots.b]};
        bool sensor = !plain && (is_sensor_id(bodies, pair.a) || is_sensor_id(bodies, pair.b));
        double depth = batch_depth(results, *next);
        prefetch(out + ahead);
        prefetch((const char *)(out + ahead) + AB_CACHE_LINE);
        take_batch_contact(results, *next, &out->contact);
        *key = key_of_slots(slots, pair_generations, hitboxes, sensor);
        out->a = (uint64_t)pair_generations.a << 32 | slots.a;
        out->b = (uint64_t)pair_generations.b << 32 | slots.b;
        out->t = 1;
        out->hitbox_a = (uint8_t)hitboxes.a;
        out->hitbox_b = (uint8_t)hitboxes.b;
        out->sensor = sensor;
        out->swept = false;
        out->reserved = 0;
        if (AB_RARELY(depth < 0 || (!plain && has_fast_or_touch(bodies, slots))) &&
            !finish_pair_singly(job->world, pair, depth, out, &writer->status)) {
            continue; // The pair has no contact, so the next pair reuses `out` and `key`.
        }
        out++;
        key += key_step;
    }
    writer->count = (size_t)(out - writer->contacts);
}

static void collide_pairs_task(void *data, ab_task_range range) {
    narrow_job *job = data;
    const ab_contacts *contacts = &job->world->contacts;
    bool in_place = atomic_load(&job->ranges_in_place) == range.index;
    contact_writer writer = {contacts->spare.items, NULL, range.begin, ABUT_OK};
    if (in_place) {
        writer = (contact_writer){fresh_contacts(contacts), contacts->keys.items,
                                  job->count_in_place, ABUT_OK};
    }
    for (size_t first = range.begin; first < range.end; first += AB_BATCH) {
        const abut_pair *pairs = job->pairs + first;
        uint32_t count = (uint32_t)(range.end - first < AB_BATCH ? range.end - first : AB_BATCH);
        ab_batch_results results;
        collide_pair_batch(job, pairs, count, &results);
        if (job->plain) {
            write_batch_contacts(job, pairs, count, &results, true, &writer);
        } else {
            write_batch_contacts(job, pairs, count, &results, false, &writer);
        }
    }
    size_t at = writer.count;
    job->written[range.index].status = writer.status;
    job->written[range.index].begin = (uint32_t)range.begin;
    job->written[range.index].count = (uint32_t)(in_place ? 0 : at - range.begin);
    if (in_place) {
        job->count_in_place = (uint32_t)at;
        atomic_store(&job->ranges_in_place, range.index + 1);
    }
}

// Copies the contacts of some ranges from the spare array to their final place, and makes their
// keys. The items of this loop are the ranges from `first_to_copy` on.
static void copy_spare_contacts_task(void *data, ab_task_range ranges) {
    const narrow_job *job = data;
    const ab_contacts *contacts = &job->world->contacts;
    abut_body_contact *fresh = fresh_contacts(contacts);
    ab_contact_key *keys = contacts->keys.items;
    for (size_t range = job->first_to_copy + ranges.begin; range < job->first_to_copy + ranges.end;
         range++) {
        const abut_body_contact *from =
            (const abut_body_contact *)contacts->spare.items + job->written[range].begin;
        size_t place = job->written[range].place, count = job->written[range].count;
        copy_items(fresh + place, from, count, sizeof *from);
        for (size_t i = 0; i < count; i++) {
            keys[place + i] = key_of_contact(&from[i]);
        }
    }
}

static bool retire_last_contacts(abut_world *world, size_t most_new) {
    if (!ab_contacts_reserve(world, most_new)) {
        return false;
    }
    ab_contacts_retire(world);
    return true;
}

// Colliding a concave shape may allocate, and so may fail. If the world has any such shape, all new
// contacts go to the spare array, and the last step's contacts are retired only once all are made.
static bool collide_all_pairs(abut_world *world, narrow_job *job) {
    ab_contacts *contacts = &world->contacts;
    size_t pairs = job->pair_count;
    bool may_fail = pairs > 0 && world->shapes.compound_count > 0;
    bool in_tasks = world->tasks.threads > 1 && pairs / LEAST_NARROW_PAIRS_PER_TASK > 1;
    if (!reserve_scratch(&world->allocator, &contacts->spare, may_fail || in_tasks ? pairs : 0,
                         sizeof(abut_body_contact)) ||
        (!may_fail && !retire_last_contacts(world, pairs))) {
        return false;
    }
    atomic_init(&job->ranges_in_place, may_fail ? NONE_IN_PLACE : 0);
    job->count_in_place = 0;
    size_t grain = pairs / NARROW_TASKS_PER_THREAD / (world->tasks.threads + 1);
    grain = grain > LEAST_NARROW_PAIRS_PER_TASK ? grain : LEAST_NARROW_PAIRS_PER_TASK;
    uint32_t ranges =
        pairs > 0 ? ab_parallel_for(&world->tasks, pairs, grain, collide_pairs_task, job) : 0;
    uint32_t count = job->count_in_place;
    job->first_to_copy = may_fail ? 0 : atomic_load(&job->ranges_in_place);
    for (uint32_t i = job->first_to_copy; i < ranges; i++) {
        if (job->written[i].status != ABUT_OK) {
            return false;
        }
        job->written[i].place = count;
        count += job->written[i].count;
    }
    if (may_fail && !retire_last_contacts(world, count)) {
        return false;
    }
    if (count > job->count_in_place) {
        ab_parallel_for(&world->tasks, ranges - job->first_to_copy, 1, copy_spare_contacts_task,
                        job);
    }
    contacts->keys.count = count;
    contacts->all.count = contacts->still.count + count;
    return true;
}

bool ab_collide_pairs(abut_world *world, const ab_array *pairs) {
    narrow_job job;
    job.world = world;
    job.plain = !any_body_has(&world->bodies, TRAIT_FAST | TRAIT_TOUCH | TRAIT_FILTERED);
    job.pairs = pairs->items;
    job.pair_count = pairs->count;
    return collide_all_pairs(world, &job);
}
