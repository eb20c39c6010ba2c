// Finding the contacts between bodies.
#include "world/world.h"

#include "base/error.h"
#include "broad/hints.h"
#include "broad/jobs.h"

enum { PAIRS_PER_SHARE = 256, PREFETCH_AHEAD = 4 };

// Each share writes its contacts from the index of its first pair on, and the gaps are closed
// after.
typedef struct narrow_job {
    const abut_world *world;
    struct {
        uint32_t begin, count;
    } written[AB_MAX_SHARES];
} narrow_job;

AB_INLINE void prefetch_body(const abut_world *world, uint32_t slot) {
    const char *shape = (const char *)shape_in(world, slot);
    prefetch(&world->bodies.poses[slot]);
    prefetch(&world->bodies.poses[slot].mirror);
    for (size_t at = 0; at < sizeof(abut_shape); at += AB_CACHE_LINE) {
        prefetch(shape + at);
    }
}

static void collide_share(void *data, ab_share share) {
    narrow_job *job = data;
    const abut_world *world = job->world;
    const ab_bodies *bodies = &world->bodies;
    const abut_pair *pairs = world->broad.pairs.items;
    abut_body_contact *contacts = world->contacts.items;
    size_t end = share.begin;
    for (size_t i = share.begin; i < share.end; i++) {
        // First what says where a body's shape is, and later the shape.
        if (i + 2 * PREFETCH_AHEAD < share.end) {
            prefetch(&bodies->shapes[pairs[i + 2 * PREFETCH_AHEAD].b]);
            prefetch(&bodies->generations[pairs[i + 2 * PREFETCH_AHEAD].b]);
            prefetch_body(world, pairs[i + PREFETCH_AHEAD].a);
            prefetch_body(world, pairs[i + PREFETCH_AHEAD].b);
        }
        abut_pair pair = pairs[i];
        abut_body_contact *next = &contacts[end];
        next->a = body_in(bodies, pair.a);
        next->b = body_in(bodies, pair.b);
        ab_collide(world->kernels, shape_in(world, pair.a), &bodies->poses[pair.a],
                   shape_in(world, pair.b), &bodies->poses[pair.b], &next->contact);
        end += next->contact.hit;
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
