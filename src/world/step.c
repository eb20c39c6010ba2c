// Finding the contacts between bodies.
#include "world/world.h"

#include "base/error.h"
#include "base/hints.h"
#include "broad/jobs.h"

enum { PAIRS_PER_SHARE = 256 };

// Each share writes its contacts from the index of its first pair on, and the gaps are closed
// after.
typedef struct narrow_job {
    const abut_world *world;
    abut_body_contact *contacts;
    struct {
        uint32_t begin, count;
        abut_status status;
    } written[AB_MAX_SHARES];
} narrow_job;

AB_INLINE uint32_t batch_size(size_t from, size_t end) {
    return from >= end ? 0 : (uint32_t)(end - from < AB_BATCH ? end - from : AB_BATCH);
}

// A batch is lined up one ahead of its turn, so that its poses and the heads of its shapes arrive
// in time. The pairs are in the order of `a`, whose columns the processor fetches by itself.
AB_INLINE void line_up(const abut_world *world, size_t first, size_t end, ab_pair *batch) {
    const abut_pair *pairs = world->broad.pairs.items;
    const abut_shape *shapes = world->shapes.shapes;
    const abut_pose *poses = world->bodies.poses;
    const uint32_t *indices = world->bodies.shapes;
    size_t count = batch_size(first, end);
    for (size_t i = 0; i < count; i++) {
        abut_pair pair = pairs[first + i];
        ab_pair next = {&shapes[indices[pair.a]], &shapes[indices[pair.b]], &poses[pair.a],
                        &poses[pair.b]};
        prefetch(next.a);
        prefetch(next.b);
        prefetch(next.pose_a);
        prefetch(next.pose_b);
        prefetch(&next.pose_b->mirror);
        prefetch(&world->bodies.generations[pair.b]);
        batch[i] = next;
    }
}

static void collide_share(void *data, ab_share share) {
    narrow_job *job = data;
    const abut_world *world = job->world;
    const ab_bodies bodies = world->bodies;
    const abut_pair *pairs = world->broad.pairs.items;
    abut_body_contact *contacts = job->contacts;
    abut_status status = ABUT_OK;
    size_t end = share.begin;
    ab_pair batches[2][AB_BATCH];
    line_up(world, share.begin, share.end, batches[0]);
    for (size_t first = share.begin, turn = 0; first < share.end; first += AB_BATCH, turn ^= 1) {
        abut_contact found[AB_BATCH];
        line_up(world, first + AB_BATCH, share.end, batches[turn ^ 1]);
        ab_picks hits = ab_collide_batch(world->kernels, batches[turn],
                                         batch_size(first, share.end), found, &status);
        for (; hits; hits &= hits - 1) {
            size_t i = first_pick(hits);
            abut_pair pair = pairs[first + i];
            abut_body_contact *next = &contacts[end++];
            next->a = body_in(&bodies, pair.a);
            next->b = body_in(&bodies, pair.b);
            next->contact = found[i];
        }
    }
    job->written[share.index].status = status;
    job->written[share.index].begin = (uint32_t)share.begin;
    job->written[share.index].count = (uint32_t)(end - share.begin);
}

// Fills `into`. The only failure is for want of memory.
static bool collide_pairs(const abut_world *world, ab_array *into) {
    size_t pair_count = world->broad.pairs.count;
    if (!reserve_scratch(&world->allocator, into, pair_count, sizeof(abut_body_contact))) {
        return false;
    }
    narrow_job job = {.world = world, .contacts = into->items};
    uint32_t shares = ab_share_out(&world->tasks, pair_count, PAIRS_PER_SHARE, collide_share, &job);
    abut_status status = job.written[0].status;
    into->count = job.written[0].count;
    for (uint32_t i = 1; i < shares; i++) {
        memmove(job.contacts + into->count, job.contacts + job.written[i].begin,
                job.written[i].count * sizeof *job.contacts);
        into->count += job.written[i].count;
        status = first_failure(status, job.written[i].status);
    }
    return status == ABUT_OK;
}

// A shape of several pieces may run out of memory half-way, and then the last contacts must stay.
// Without such shapes they are written over, which keeps less in the cache.
static bool replace_contacts(abut_world *world) {
    if (world->shapes.compound_count == 0) {
        return collide_pairs(world, &world->contacts);
    }
    if (!collide_pairs(world, &world->spare_contacts)) {
        return false;
    }
    ab_array last = world->contacts;
    world->contacts = world->spare_contacts;
    world->spare_contacts = last;
    return true;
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
    if (status != ABUT_OK || !replace_contacts(world)) {
        return ab_blame(error, ABUT_OUT_OF_MEMORY, "step");
    }
    return ABUT_OK;
}

const abut_body_contact *abut_world_contacts(const abut_world *world, size_t *count) {
    if (count) {
        *count = world ? world->contacts.count : 0;
    }
    return world ? world->contacts.items : NULL;
}
