// Finding the contacts between bodies.
#include "world/world.h"

#include "base/bits.h"
#include "base/error.h"
#include "broad/hints.h"
#include "broad/jobs.h"

enum { PAIRS_PER_SHARE = 256 };

// Each share writes its contacts from the index of its first pair on, and the gaps are closed
// after.
typedef struct narrow_job {
    const abut_world *world;
    struct {
        uint32_t begin, count;
    } written[AB_MAX_SHARES];
} narrow_job;

AB_INLINE void prefetch_body(const abut_world *world, uint32_t slot) {
    prefetch(&world->bodies.poses[slot]);
    prefetch(&world->bodies.poses[slot].mirror);
    prefetch(shape_in(world, slot));
}

// A circle needs no more than its first line, and asks for that again in place of a branch.
AB_INLINE void prefetch_corners(const abut_shape *shape) {
    size_t line = shape->count > 1 ? AB_CACHE_LINE : 0;
    for (size_t i = 1; i < sizeof *shape / AB_CACHE_LINE; i++) {
        prefetch((const char *)shape + i * line);
    }
}

AB_INLINE uint32_t batch_size(size_t from, size_t end) {
    return from >= end ? 0 : (uint32_t)(end - from < AB_BATCH ? end - from : AB_BATCH);
}

// What a batch needs is fetched in stages: two batches ahead what says where its shapes are, one
// ahead their heads, and the rest as it is lined up.
AB_INLINE void line_up(const abut_world *world, size_t first, size_t end, ab_pair *batch) {
    const ab_bodies *bodies = &world->bodies;
    const abut_pair *pairs = (const abut_pair *)world->broad.pairs.items + first;
    for (uint32_t i = 0; i < batch_size(first, end); i++) {
        batch[i] = (ab_pair){shape_in(world, pairs[i].a), shape_in(world, pairs[i].b),
                             &bodies->poses[pairs[i].a], &bodies->poses[pairs[i].b]};
        prefetch_corners(batch[i].a);
        prefetch_corners(batch[i].b);
        if (first + i + (size_t)2 * AB_BATCH < end) {
            prefetch(&bodies->shapes[pairs[i + 2 * AB_BATCH].b]);
            prefetch(&bodies->generations[pairs[i + 2 * AB_BATCH].b]);
            prefetch_body(world, pairs[i + AB_BATCH].a);
            prefetch_body(world, pairs[i + AB_BATCH].b);
        }
    }
}

static void collide_share(void *data, ab_share share) {
    narrow_job *job = data;
    const abut_world *world = job->world;
    const abut_pair *pairs = world->broad.pairs.items;
    abut_body_contact *contacts = world->contacts.items;
    size_t end = share.begin;
    for (size_t first = share.begin; first < share.end; first += AB_BATCH) {
        ab_pair batch[AB_BATCH];
        abut_contact found[AB_BATCH];
        line_up(world, first, share.end, batch);
        uint32_t hits =
            ab_collide_batch(world->kernels, batch, batch_size(first, share.end), found);
        for (; hits; hits &= hits - 1) {
            size_t i = (size_t)lowest_bit(hits);
            abut_body_contact *next = &contacts[end++];
            next->a = body_in(&world->bodies, pairs[first + i].a);
            next->b = body_in(&world->bodies, pairs[first + i].b);
            next->contact = found[i];
        }
    }
    job->written[share.index].begin = (uint32_t)share.begin;
    job->written[share.index].count = (uint32_t)(end - share.begin);
}

static void collide_pairs(abut_world *world) {
    narrow_job job = {.world = world};
    uint32_t shares =
        ab_share_out(&world->tasks, world->broad.pairs.count, PAIRS_PER_SHARE, collide_share, &job);
    abut_body_contact *contacts = world->contacts.items;
    size_t count = job.written[0].count;
    for (uint32_t i = 1; i < shares; i++) {
        memmove(contacts + count, contacts + job.written[i].begin,
                job.written[i].count * sizeof *contacts);
        count += job.written[i].count;
    }
    world->contacts.count = count;
}

abut_status abut_world_step(abut_world *world, abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    const ab_bodies *bodies = &world->bodies;
    size_t limit = ab_broad_limit(&world->broad, bodies->count);
    abut_status status = ab_broad_find(&world->broad, bodies->bounds, bodies->slot_count, limit);
    if (status == ABUT_OVER_LIMIT) {
        return ab_fail(error, status,
                       "the bounds of more than %u pairs of bodies meet: spread the %u bodies out, "
                       "or raise max_contacts",
                       (unsigned)limit, (unsigned)bodies->count);
    }
    if (status != ABUT_OK ||
        !reserve_scratch(&world->allocator, &world->contacts, world->broad.pairs.count,
                         sizeof(abut_body_contact))) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "step");
    }
    collide_pairs(world);
    return ABUT_OK;
}

const abut_body_contact *abut_world_contacts(const abut_world *world, size_t *count) {
    if (count) {
        *count = world ? world->contacts.count : 0;
    }
    return world ? world->contacts.items : NULL;
}
