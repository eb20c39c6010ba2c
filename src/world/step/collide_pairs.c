// The contacts of a step's pairs, a batch at a time, shared among the world's tasks.
#include "world/world.h"

#include "base/copy.h"
#include "base/hints.h"
#include "base/tasks/parallel_for.h"
#include "narrow/kernels/batch.h"
#include "world/step/fast_bodies.h"

enum { LEAST_PAIRS_PER_SHARE = 384, NARROW_SHARES_PER_THREAD = 8 };

// How far ahead of the contact that is being written its array is fetched.
enum { CONTACTS_AHEAD = 24 };

// A share that begins once all before it are in place writes its contacts straight behind theirs.
// Any other writes them to a spare array, from the index of its first pair on, to be copied
// afterwards.
typedef struct narrow_job {
    const abut_world *world;
    const abut_pair *pairs; // Of hitboxes.
    size_t pair_count;
    bool plain; // No body is fast, asks for touches or has a filter.
    _Atomic uint32_t
        shares_in_place;     // NONE_IN_PLACE while the last step's contacts are still there.
    uint32_t count_in_place; // Of their contacts.
    uint32_t first_aside;    // The first share to copy.
    struct {
        uint32_t begin, count, place;
        abut_status status;
    } written[AB_MAX_SHARES];
} narrow_job;

#define NONE_IN_PLACE UINT32_MAX

// Where a share writes.
typedef struct contact_writer {
    abut_body_contact *contacts;
    ab_contact_key *keys; // Null unless that is the contacts' final place.
    size_t count;
    abut_status status;
} contact_writer;

AB_INLINE abut_pair slots_in(abut_pair pair) {
    return (abut_pair){slot_part(pair.a), slot_part(pair.b)};
}

// Null for a body whose one hitbox has no options.
AB_INLINE const ab_hitbox *filtered_hitbox(const ab_bodies *bodies, uint32_t side) {
    uint32_t slot = slot_part(side);
    return bodies->traits[slot] & TRAIT_FILTERED
               ? hitbox_after(bodies, &bodies->hitboxes[slot], hitbox_part(side))
               : NULL;
}

AB_INLINE uint32_t shape_index(const ab_bodies *bodies, uint32_t side) {
    return AB_RARELY(hitbox_part(side)) ? filtered_hitbox(bodies, side)->shape
                                        : bodies->shapes[side];
}

AB_INLINE bool is_sensor(const ab_bodies *bodies, uint32_t side) {
    const ab_hitbox *hitbox = filtered_hitbox(bodies, side);
    return hitbox && hitbox->sensor;
}

AB_INLINE bool is_swept(const ab_bodies *bodies, abut_pair slots) {
    return (bodies->traits[slots.a] | bodies->traits[slots.b]) & (TRAIT_FAST | TRAIT_TOUCH);
}

// It fetches the shape's first cache line, which says what else of it is needed.
AB_INLINE ab_pair_side side_of(const abut_shape *shape, const abut_pose *pose) {
    prefetch(shape);
    prefetch(pose);
    prefetch(&pose->mirror);
    return (ab_pair_side){shape, pose};
}

// `plain` is a constant, here and in write_contacts(), so a world with no filters and no sweeps
// pays nothing for them.
AB_INLINE void fill_batch(const abut_world *world, const abut_pair *pairs, bool plain,
                          ab_batch *batch) {
    const ab_bodies bodies = world->bodies; // These copies stay in registers.
    const ab_shape_store store = world->shapes;
    for (size_t i = 0, count = batch->count; i < count; i++) {
        abut_pair pair = pairs[i], slots = plain ? pair : slots_in(pair);
        uint32_t a = plain ? bodies.shapes[pair.a] : shape_index(&world->bodies, pair.a);
        uint32_t b = plain ? bodies.shapes[pair.b] : shape_index(&world->bodies, pair.b);
        batch->sides[2 * i] = side_of(stored_shape(&store, a), &bodies.poses[slots.a]);
        batch->sides[2 * i + 1] = side_of(stored_shape(&store, b), &bodies.poses[slots.b]);
    }
}

// It has a frame of its own, which is gone before any single call needs the stack.
static AB_NOINLINE void collide_batch(const narrow_job *job, const abut_pair *pairs, uint32_t count,
                                      ab_batch_results *results) {
    ab_batch batch;
    batch.count = count;
    if (job->plain) {
        fill_batch(job->world, pairs, true, &batch);
    } else {
        fill_batch(job->world, pairs, false, &batch);
    }
    ab_collide_batch(job->world->kernels, &batch, results);
}

// For a pair that its batch left undecided, or that has a `fast` or a `touch` body. Returns whether
// it has a contact.
static AB_NOINLINE bool finish_singly(const abut_world *world, abut_pair hitboxes, double depth,
                                      abut_body_contact *out, abut_status *status) {
    const ab_bodies *bodies = &world->bodies;
    abut_pair slots = slots_in(hitboxes);
    ab_pair pair = {stored_shape(&world->shapes, shape_index(bodies, hitboxes.a)),
                    stored_shape(&world->shapes, shape_index(bodies, hitboxes.b)),
                    &bodies->poses[slots.a], &bodies->poses[slots.b]};
    bool hit = depth > 0;
    if (depth == AB_BATCH_UNDECIDED) {
        ab_collide(world->kernels, pair.a, pair.pose_a, pair.b, pair.pose_b, &out->contact);
        *status = first_failure(*status, out->contact.status);
        hit = out->contact.hit;
    }
    if (!hit) {
        return is_swept(bodies, slots) && ab_meet_without_overlap(world, slots, &pair, out, status);
    }
    if ((bodies->traits[slots.a] | bodies->traits[slots.b]) & TRAIT_FAST) {
        out->t = ab_time_of_meeting(world, slots, &pair);
    }
    return true;
}

// Lists the pairs of a batch that may have a contact, and returns how many there are. Meanwhile it
// fetches what is read next: their generations, and the shapes' indices for the batch after it.
AB_INLINE size_t list_meetings(const narrow_job *job, const abut_pair *pairs, size_t count,
                               const ab_batch_results *results, bool plain, uint16_t *listed) {
    const ab_bodies *bodies = &job->world->bodies;
    size_t left = job->pair_count - (size_t)(pairs - job->pairs), meetings = 0;
    const abut_pair *next = pairs + (left >= 2 * count ? count : 0);
    for (size_t i = 0; i < count; i++) {
        abut_pair slots = plain ? pairs[i] : slots_in(pairs[i]);
        prefetch(&bodies->generations[slots.b]);
        prefetch(&bodies->shapes[plain ? next[i].b : slot_part(next[i].b)]);
        listed[meetings] = (uint16_t)i;
        bool swept = !plain && is_swept(bodies, slots);
        meetings += !batch_finds_apart(results, i) | swept;
    }
    return meetings;
}

AB_INLINE void write_contacts(const narrow_job *job, const abut_pair *pairs, size_t count,
                              const ab_batch_results *results, bool plain, contact_writer *writer) {
    const ab_bodies *bodies = &job->world->bodies;
    const uint32_t *generations = bodies->generations;
    uint16_t listed[AB_BATCH];
    size_t meetings = list_meetings(job, pairs, count, results, plain, listed);
    abut_body_contact *out = writer->contacts + writer->count;
    ab_contact_key unwanted[1], *key = writer->keys ? writer->keys + writer->count : unwanted;
    size_t key_step = writer->keys != NULL;
    size_t ahead = job->pair_count - writer->count >= count + CONTACTS_AHEAD ? CONTACTS_AHEAD : 0;
    for (const uint16_t *next = listed; next < listed + meetings; next++) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): `meetings` are listed.
        abut_pair pair = pairs[*next], slots = plain ? pair : slots_in(pair);
        abut_pair hitboxes = {plain ? 0 : hitbox_part(pair.a), plain ? 0 : hitbox_part(pair.b)};
        abut_pair ages = {generations[slots.a], generations[slots.b]};
        bool sensor = !plain && (is_sensor(bodies, pair.a) || is_sensor(bodies, pair.b));
        double depth = batch_depth(results, *next);
        prefetch(out + ahead);
        prefetch((const char *)(out + ahead) + AB_CACHE_LINE);
        take_batch_contact(results, *next, &out->contact);
        *key = key_of_slots(slots, ages, hitboxes, sensor);
        out->a = (uint64_t)ages.a << 32 | slots.a;
        out->b = (uint64_t)ages.b << 32 | slots.b;
        out->t = 1;
        out->hitbox_a = (uint8_t)hitboxes.a;
        out->hitbox_b = (uint8_t)hitboxes.b;
        out->sensor = sensor;
        out->swept = false;
        out->reserved = 0;
        if (AB_RARELY(depth < 0 || (!plain && is_swept(bodies, slots))) &&
            !finish_singly(job->world, pair, depth, out, &writer->status)) {
            continue; // The next contact overwrites this one.
        }
        out++;
        key += key_step;
    }
    writer->count = (size_t)(out - writer->contacts);
}

AB_INLINE abut_body_contact *active_contacts(const ab_contacts *contacts) {
    return (abut_body_contact *)contacts->all.items + contacts->resting.count;
}

static void collide_share(void *data, ab_share share) {
    narrow_job *job = data;
    const ab_contacts *contacts = &job->world->contacts;
    bool in_place = atomic_load(&job->shares_in_place) == share.index;
    contact_writer writer = {contacts->spare.items, NULL, share.begin, ABUT_OK};
    if (in_place) {
        writer = (contact_writer){active_contacts(contacts), contacts->keys.items,
                                  job->count_in_place, ABUT_OK};
    }
    for (size_t first = share.begin; first < share.end; first += AB_BATCH) {
        const abut_pair *pairs = job->pairs + first;
        uint32_t count = (uint32_t)(share.end - first < AB_BATCH ? share.end - first : AB_BATCH);
        ab_batch_results results;
        collide_batch(job, pairs, count, &results);
        if (job->plain) {
            write_contacts(job, pairs, count, &results, true, &writer);
        } else {
            write_contacts(job, pairs, count, &results, false, &writer);
        }
    }
    size_t at = writer.count;
    job->written[share.index].status = writer.status;
    job->written[share.index].begin = (uint32_t)share.begin;
    job->written[share.index].count = (uint32_t)(in_place ? 0 : at - share.begin);
    if (in_place) {
        job->count_in_place = (uint32_t)at;
        atomic_store(&job->shares_in_place, share.index + 1);
    }
}

// Copies what some shares wrote to its final place, behind the contacts that rest.
static void gather_shares(void *data, ab_share shares) {
    const narrow_job *job = data;
    const ab_contacts *contacts = &job->world->contacts;
    abut_body_contact *active = active_contacts(contacts);
    ab_contact_key *keys = contacts->keys.items;
    for (size_t share = job->first_aside + shares.begin; share < job->first_aside + shares.end;
         share++) {
        const abut_body_contact *from =
            (const abut_body_contact *)contacts->spare.items + job->written[share].begin;
        size_t place = job->written[share].place, count = job->written[share].count;
        copy_items(active + place, from, count, sizeof *from);
        for (size_t i = 0; i < count; i++) {
            keys[place + i] = key_of(&from[i]);
        }
    }
}

static bool retire_last(abut_world *world, size_t most_new) {
    if (!ab_contacts_reserve(world, most_new)) {
        return false;
    }
    ab_contacts_retire(world);
    return true;
}

// A shape of several pieces may run out of memory half-way. With those, the last contacts stay
// until all the new ones are made.
static bool collide_all(abut_world *world, narrow_job *job) {
    ab_contacts *contacts = &world->contacts;
    size_t pairs = job->pair_count;
    bool may_fail = pairs > 0 && world->shapes.compound_count > 0;
    bool in_tasks = world->tasks.threads > 1 && pairs / LEAST_PAIRS_PER_SHARE > 1;
    if (!reserve_scratch(&world->allocator, &contacts->spare, may_fail || in_tasks ? pairs : 0,
                         sizeof(abut_body_contact)) ||
        (!may_fail && !retire_last(world, pairs))) {
        return false;
    }
    atomic_init(&job->shares_in_place, may_fail ? NONE_IN_PLACE : 0);
    job->count_in_place = 0;
    size_t grain = pairs / NARROW_SHARES_PER_THREAD / (world->tasks.threads + 1);
    grain = grain > LEAST_PAIRS_PER_SHARE ? grain : LEAST_PAIRS_PER_SHARE;
    uint32_t shares = pairs > 0 ? ab_share_out(&world->tasks, pairs, grain, collide_share, job) : 0;
    uint32_t count = job->count_in_place;
    job->first_aside = may_fail ? 0 : atomic_load(&job->shares_in_place);
    for (uint32_t i = job->first_aside; i < shares; i++) {
        if (job->written[i].status != ABUT_OK) {
            return false;
        }
        job->written[i].place = count;
        count += job->written[i].count;
    }
    if (may_fail && !retire_last(world, count)) {
        return false;
    }
    if (count > job->count_in_place) {
        ab_share_out(&world->tasks, shares - job->first_aside, 1, gather_shares, job);
    }
    contacts->keys.count = count;
    contacts->all.count = contacts->resting.count + count;
    return true;
}

bool ab_collide_pairs(abut_world *world, const ab_array *pairs) {
    narrow_job job;
    job.world = world;
    job.plain = !any_with(&world->bodies, TRAIT_FAST | TRAIT_TOUCH | TRAIT_FILTERED);
    job.pairs = pairs->items;
    job.pair_count = pairs->count;
    return collide_all(world, &job);
}
