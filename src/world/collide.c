// The contacts of a step's pairs. They go in batches, and each batch is lined up two batches before
// its turn, so that what it will read can be fetched in the meantime.
#include "world/world.h"

#include "base/copy.h"
#include "base/hints.h"
#include "broad/jobs.h"
#include "world/fast_bodies.h"

// Nothing is fetched ahead for a share's first batches, so there are few shares.
enum { LEAST_PAIRS_PER_SHARE = 384, NARROW_SHARES_PER_THREAD = 8 };

// A smaller world's shapes and poses stay in the cache, so listing them would not pay.
enum { LEAST_BODIES_TO_FETCH = 2048 };

// How far ahead of the contact that is being written its array is fetched.
enum { CONTACTS_AHEAD = 24 };

enum {
    SHAPE_LINES = (sizeof(abut_shape) + AB_CACHE_LINE - 1) / AB_CACHE_LINE,
    LINES_PER_PAIR = 2 * SHAPE_LINES + 5 // The rest are from the bodies' columns.
};

// A share that begins once all before it are in place writes its contacts straight behind theirs.
// Any other writes them to a spare array, from the index of its first pair on, to be copied
// afterwards.
typedef struct narrow_job {
    const abut_world *world;
    const ab_compact_shapes *compact; // Null if they are not in use.
    const abut_pair *pairs;           // Of hitboxes.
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

typedef struct pair_batch {
    const abut_pair *pairs;
    uint32_t count;
    ab_picks circles, boxes; // These go by their compact shapes,
    ab_picks whole;          // and these by their whole ones.
    ab_picks sensors;
    ab_picks swept; // With a `fast` or a `touch` body.
    abut_pair shapes[AB_BATCH];
    ab_pair posed[AB_BATCH]; // Only of the whole ones.
} pair_batch;

AB_INLINE abut_pair slots_in(abut_pair pair) {
    return (abut_pair){slot_part(pair.a), slot_part(pair.b)};
}

AB_INLINE ab_pair posed_pair(const abut_world *world, const pair_batch *batch, uint32_t i) {
    abut_pair slots = slots_in(batch->pairs[i]);
    return (ab_pair){stored_shape(&world->shapes, batch->shapes[i].a),
                     stored_shape(&world->shapes, batch->shapes[i].b),
                     &world->bodies.poses[slots.a], &world->bodies.poses[slots.b]};
}

static void read_hitboxes(const ab_bodies *bodies, pair_batch *batch) {
    for (uint32_t i = 0; i < batch->count; i++) {
        abut_pair pair = batch->pairs[i], slots = slots_in(pair);
        uint32_t traits = bodies->traits[slots.a] | bodies->traits[slots.b];
        batch->swept |= (ab_picks)((traits & (TRAIT_FAST | TRAIT_TOUCH)) != 0) << i;
        if (!(traits & TRAIT_FILTERED)) {
            batch->shapes[i] = (abut_pair){bodies->shapes[slots.a], bodies->shapes[slots.b]};
            continue;
        }
        const ab_hitbox *a = hitbox_after(bodies, &bodies->hitboxes[slots.a], hitbox_part(pair.a));
        const ab_hitbox *b = hitbox_after(bodies, &bodies->hitboxes[slots.b], hitbox_part(pair.b));
        batch->shapes[i] = (abut_pair){a->shape, b->shape};
        batch->sensors |= (ab_picks)(a->sensor | b->sensor) << i;
    }
}

static void choose_compact(const narrow_job *job, pair_batch *batch) {
    const uint8_t *kinds = job->compact->kinds.items;
    const abut_pose *poses = job->world->bodies.poses;
    ab_picks boxes = 0, others = 0;
    for (uint32_t i = batch->count; i-- > 0;) {
        prefetch(&poses[slot_part(batch->pairs[i].b)]);
        uint32_t kind = kinds[batch->shapes[i].a] | kinds[batch->shapes[i].b];
        boxes = 2 * boxes + (kind & 1);
        others = 2 * others + (kind >> 1);
    }
    batch->circles = batch->whole & ~boxes;
    // A box that is turned or mirrored is not aligned.
    for (ab_picks left = boxes & ~others; left; left &= left - 1) {
        uint32_t i = first_pick(left);
        abut_pair slots = slots_in(batch->pairs[i]), shapes = batch->shapes[i];
        bool turned_a = !pose_is_plain(&poses[slots.a]), turned_b = !pose_is_plain(&poses[slots.b]);
        bool turned =
            (turned_a & (kinds[shapes.a] == KIND_BOX)) | (turned_b & (kinds[shapes.b] == KIND_BOX));
        others |= (ab_picks)turned << i;
        prefetch((const ab_compact_core *)job->compact->cores.items + shapes.b);
    }
    batch->boxes = boxes & ~others;
    batch->whole = others;
}

static void line_up(const narrow_job *job, size_t first, size_t end, pair_batch *restrict batch) {
    const abut_world *world = job->world;
    first = first < end ? first : end;
    batch->pairs = job->pairs + first;
    batch->count = (uint32_t)(end - first < AB_BATCH ? end - first : AB_BATCH);
    batch->circles = batch->boxes = batch->sensors = batch->swept = 0;
    batch->whole = picks_below(batch->count);
    if (!job->plain) {
        read_hitboxes(&world->bodies, batch);
    } else {
        const uint32_t *shapes = world->bodies.shapes;
        for (uint32_t i = 0; i < batch->count; i++) {
            batch->shapes[i] = (abut_pair){shapes[batch->pairs[i].a], shapes[batch->pairs[i].b]};
        }
    }
    if (!job->compact) {
        for (uint32_t i = 0; i < batch->count; i++) {
            batch->posed[i] = posed_pair(world, batch, i);
        }
        return;
    }
    choose_compact(job, batch);
    for (ab_picks left = batch->whole; left; left &= left - 1) {
        batch->posed[first_pick(left)] = posed_pair(world, batch, first_pick(left));
    }
}

// The lines after a shape's head, as far as it fills them. Which shapes are circles is a coin toss,
// so this does not branch.
AB_INLINE const void **list_corners(const void **next, const abut_shape *shape) {
    for (size_t line = 1; line < SHAPE_LINES; line++) {
        next[line - 1] = (const char *)shape + line * AB_CACHE_LINE;
    }
    size_t used = offsetof(abut_shape, vertices) + shape->count * sizeof(abut_vec);
    return next + ((used - 1) / AB_CACHE_LINE & (0 - (size_t)(shape->count > 1)));
}

// Each stage reads what the one before it fetched: a shape's index, its head, and then its corners.
// So this lists the corners of the batch `near`, the heads of `far` and the indices of the batch
// after that. It mixes them, as the first line of a page is by far the slowest.
static size_t list_lines(const narrow_job *job, const pair_batch *near, const pair_batch *far,
                         const void **restrict lines) {
    const ab_bodies *bodies = &job->world->bodies;
    bool more = (size_t)(far->pairs - job->pairs) + (size_t)2 * AB_BATCH <= job->pair_count;
    const abut_pair *farthest = far->pairs + (more ? AB_BATCH : 0);
    const void **next = lines;
    for (ab_picks heads = far->whole, corners = near->whole; heads | corners;
         heads &= heads - 1, corners &= corners - 1) {
        if (heads) {
            uint32_t i = first_pick(heads);
            *next++ = far->posed[i].b;
            *next++ = far->posed[i].a;
            *next++ = &bodies->shapes[slot_part(farthest[i].b)];
        }
        if (corners) {
            const ab_pair *pair = &near->posed[first_pick(corners)];
            next = list_corners(next, pair->a);
            *next++ = pair->pose_a;
            *next++ = pair->pose_b;
            *next++ = &pair->pose_b->mirror;
            next = list_corners(next, pair->b);
            *next++ = &bodies->generations[pair->pose_b - bodies->poses];
        }
    }
    return (size_t)(next - lines);
}

// Returns the pairs that overlap. Those too close to call join the whole ones.
static AB_NOINLINE ab_picks collide_compact(const narrow_job *job, pair_batch *batch, bool circles,
                                            abut_contact *found, ab_fetch_queue *ahead) {
    const abut_pose *poses = job->world->bodies.poses;
    const double *radii = job->compact->radii.items;
    const ab_compact_core *cores = job->compact->cores.items;
    ab_picks picks = circles ? batch->circles : batch->boxes, unsure = 0;
    ab_aligned_pairs rows;
    uint32_t row = 0;
    for (ab_picks left = picks; left; left &= left - 1, row++) {
        uint32_t i = first_pick(left);
        abut_pair slots = slots_in(batch->pairs[i]), shapes = batch->shapes[i];
        set_circles_row(&rows, row, &poses[slots.a], &poses[slots.b],
                        vec(radii[shapes.a], radii[shapes.b]));
        if (!circles) {
            const ab_compact_core *a = &cores[shapes.a], *b = &cores[shapes.b];
            set_cores_row(&rows, row, &a->core, &b->core, vec(a->extent, b->extent));
        }
    }
    ab_picks hits =
        job->world->kernels->collide_aligned(&rows, picks, circles, found, &unsure, ahead);
    batch->whole |= unsure;
    for (; unsure; unsure &= unsure - 1) {
        batch->posed[first_pick(unsure)] = posed_pair(job->world, batch, first_pick(unsure));
    }
    return hits;
}

// A batch's contacts, before they are given their bodies.
typedef struct batch_results {
    abut_contact found[AB_BATCH];
    ab_picks hits;
    abut_status status;
    abut_body_contact *contacts; // Where its share writes.
    ab_contact_key *keys;        // Null unless that is their final place.
} batch_results;

// For a pair with a `fast` or a `touch` body. Returns whether it has a contact.
static AB_NOINLINE bool finish_swept(const abut_world *world, const pair_batch *batch, uint32_t i,
                                     batch_results *results, abut_body_contact *out) {
    abut_pair slots = slots_in(batch->pairs[i]);
    ab_pair pair = posed_pair(world, batch, i);
    if (!(results->hits >> i & 1)) {
        return ab_meet_without_overlap(world, slots, &pair, out, &results->status);
    }
    if ((world->bodies.traits[slots.a] | world->bodies.traits[slots.b]) & TRAIT_FAST) {
        out->t = ab_time_of_meeting(world, slots, &pair);
    }
    return true;
}

// Writes a batch's contacts from the index `at` on, and returns the index after them. `plain` is a
// constant, so a world with no filters and no sweeps pays nothing for them.
AB_INLINE size_t write_range(const narrow_job *job, const pair_batch *batch, bool plain,
                             batch_results *results, size_t at) {
    const uint32_t *generations = job->world->bodies.generations;
    const abut_pair *pairs = batch->pairs;
    abut_body_contact *contacts = results->contacts;
    ab_contact_key *keys = results->keys;
    size_t ahead = job->pair_count - at >= AB_BATCH + CONTACTS_AHEAD ? CONTACTS_AHEAD : 0;
    ab_picks sensors = plain ? 0 : batch->sensors, swept = plain ? 0 : batch->swept;
    for (ab_picks left = results->hits | swept; left; left &= left - 1) {
        uint32_t i = first_pick(left);
        abut_pair pair = pairs[i], slots = plain ? pair : slots_in(pair);
        abut_pair hitboxes = {plain ? 0 : hitbox_part(pair.a), plain ? 0 : hitbox_part(pair.b)};
        abut_body a = (uint64_t)generations[slots.a] << 32 | slots.a;
        abut_body b = (uint64_t)generations[slots.b] << 32 | slots.b;
        bool sensor = (sensors & pick(i)) != 0;
        abut_body_contact *out = &contacts[at];
        prefetch(out + ahead);
        prefetch((const char *)(out + ahead) + AB_CACHE_LINE);
        if (keys) {
            keys[at] = make_key(a, b, hitboxes.a, hitboxes.b, sensor);
        }
        out->a = a;
        out->b = b;
        out->contact = results->found[i];
        out->t = 1;
        out->hitbox_a = (uint8_t)hitboxes.a;
        out->hitbox_b = (uint8_t)hitboxes.b;
        out->sensor = sensor;
        out->swept = false;
        out->reserved = 0;
        at += !(swept & pick(i)) || finish_swept(job->world, batch, i, results, out);
    }
    return at;
}

static size_t write_contacts(const narrow_job *job, const pair_batch *batch, batch_results *results,
                             size_t at) {
    return job->plain ? write_range(job, batch, true, results, at)
                      : write_range(job, batch, false, results, at);
}

static void collide_batch(const narrow_job *job, pair_batch *batch, batch_results *results,
                          ab_fetch_queue *ahead) {
    results->hits = 0;
    if (job->compact && batch->circles) {
        results->hits |= collide_compact(job, batch, true, results->found, ahead);
    }
    if (job->compact && batch->boxes) {
        results->hits |= collide_compact(job, batch, false, results->found, ahead);
    }
    if (batch->whole) {
        results->hits |= ab_collide_batch(job->world->kernels, batch->posed, batch->whole,
                                          results->found, &results->status, ahead);
    }
}

AB_INLINE abut_body_contact *active_contacts(const ab_contacts *contacts) {
    return (abut_body_contact *)contacts->all.items + contacts->resting.count;
}

static void collide_share(void *data, ab_share share) {
    narrow_job *job = data;
    const ab_bodies *bodies = &job->world->bodies;
    const ab_contacts *contacts = &job->world->contacts;
    bool in_place = atomic_load(&job->shares_in_place) == share.index;
    size_t end = share.end, at = in_place ? job->count_in_place : share.begin;
    pair_batch batches[3], *batch = &batches[0], *near = &batches[1], *far = &batches[2];
    batch_results results;
    results.status = ABUT_OK;
    results.contacts = in_place ? active_contacts(contacts) : contacts->spare.items;
    results.keys = in_place ? contacts->keys.items : NULL;
    line_up(job, share.begin, end, batch);
    line_up(job, share.begin + AB_BATCH, end, near);
    for (size_t first = share.begin; first < share.end; first += AB_BATCH) {
        const void *lines[AB_BATCH * LINES_PER_PAIR];
        size_t first_far = first + (size_t)2 * AB_BATCH;
        line_up(job, first_far, end, far);
        ab_fetch_queue ahead = {lines, 0};
        if (bodies->count >= LEAST_BODIES_TO_FETCH) {
            ahead.left = list_lines(job, near, far, lines);
        }
        collide_batch(job, batch, &results, &ahead);
        at = write_contacts(job, batch, &results, at);
        while (ahead.left > 0) {
            fetch_some(&ahead, 1);
        }
        pair_batch *done = batch;
        batch = near;
        near = far;
        far = done;
    }
    job->written[share.index].status = results.status;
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
    // Compact shapes pay for their memory and their upkeep once each is read about twice.
    bool compact = pairs->count >= world->shapes.count;
    if (compact && !ab_compact_shapes_fill(&world->compact, &world->allocator, &world->shapes)) {
        return false;
    }
    narrow_job job;
    job.world = world;
    job.compact = compact_shapes_match(&world->compact, &world->shapes) ? &world->compact : NULL;
    job.plain = !any_with(&world->bodies, TRAIT_FAST | TRAIT_TOUCH | TRAIT_FILTERED);
    job.pairs = pairs->items;
    job.pair_count = pairs->count;
    return collide_all(world, &job);
}
