// The contacts of a step's pairs.
#include "world/world.h"

#include "base/hints.h"
#include "broad/jobs.h"
#include "narrow/resting.h"

enum { PAIRS_PER_SHARE = 128 };

// Each share writes its contacts from the index of its first pair on, and the gaps are closed
// after.
typedef struct narrow_job {
    const abut_world *world;
    const ab_match *matches; // Null if each of the broad phase's pairs is one.
    abut_body_contact *contacts;
    struct {
        uint32_t begin, count;
        abut_status status;
    } written[AB_MAX_SHARES];
} narrow_job;

AB_INLINE uint32_t batch_size(size_t from, size_t end) {
    return from >= end ? 0 : (uint32_t)(end - from < AB_BATCH ? end - from : AB_BATCH);
}

AB_INLINE ab_match match_at(const abut_world *world, const ab_match *matches, size_t index) {
    if (matches) {
        return matches[index];
    }
    abut_pair pair = ((const abut_pair *)world->broad.pairs.items)[index];
    return (ab_match){pair, world->bodies.shapes[pair.a], world->bodies.shapes[pair.b],
                      .sensor = false};
}

// A circle has none to read. Which shapes are circles is a coin toss, so this does not branch.
AB_INLINE void prefetch_lanes(const abut_shape *shape) {
    size_t step = shape->count > 1 ? AB_CACHE_LINE : 0;
    prefetch((const char *)shape + step);
    prefetch((const char *)shape + 2 * step);
}

// A batch is lined up one ahead of its turn, so that its poses and the heads of its shapes arrive
// in time. The pairs are in the order of `a`, whose columns the processor fetches by itself.
AB_INLINE void line_up(const abut_world *world, const ab_match *matches, size_t first, size_t end,
                       ab_pair *restrict batch) {
    const ab_shape_store *shapes = &world->shapes;
    const abut_pose *poses = world->bodies.poses;
    size_t count = batch_size(first, end);
    for (size_t i = 0; i < count; i++) {
        ab_match match = match_at(world, matches, first + i);
        ab_pair next = {stored_shape(shapes, match.shape_a), stored_shape(shapes, match.shape_b),
                        &poses[match.pair.a], &poses[match.pair.b]};
        prefetch(next.a);
        prefetch(next.b);
        prefetch(next.pose_a);
        prefetch(next.pose_b);
        prefetch(&next.pose_b->mirror);
        prefetch(&world->bodies.generations[match.pair.b]);
        batch[i] = next;
    }
    for (size_t i = 0; i < count; i++) {
        prefetch_lanes(batch[i].a);
        prefetch_lanes(batch[i].b);
    }
}

// A pair that overlaps at the start of its way meets there if one of them has only just appeared.
// Otherwise that depends on whether the last step reported it.
static bool meet_on_the_way(const abut_world *world, abut_pair slots, const ab_pair *pair,
                            abut_body_contact *out) {
    const ab_bodies *bodies = &world->bodies;
    abut_pose from_a = *pair->pose_a, from_b = *pair->pose_b;
    from_a.at = start_of(bodies, slots.a);
    from_b.at = start_of(bodies, slots.b);
    abut_vec way_b = vec_sub(pair->pose_b->at, from_b.at);
    abut_vec way = vec_sub(vec_sub(pair->pose_a->at, from_a.at), way_b);
    abut_hit hit = {.t = 1};
    if (!is_standstill(way)) {
        ab_cast(world->kernels, pair->a, &from_a, way, pair->b, &from_b, &hit);
    }
    out->contact = (abut_contact){.status = hit.status,
                                  .point_count = 1,
                                  .normal = hit.normal,
                                  .points = {vec_along(hit.point, way_b, hit.t)},
                                  .part_a = hit.part_a,
                                  .part_b = hit.part_b};
    bool appeared = (bodies->flags[slots.a] | bodies->flags[slots.b]) & BODY_APPEARED;
    out->swept = hit.hit;
    out->t = hit.inside && !appeared ? AB_MET_AT_THE_START : hit.t;
    return out->swept;
}

// For a pair that does not overlap: whether it has a contact all the same.
static AB_NOINLINE bool meet_otherwise(const abut_world *world, const ab_match *match,
                                       const ab_pair *pair, abut_body_contact *out,
                                       abut_status *status) {
    if (match->traits & TRAIT_TOUCH) {
        ab_posed a = ab_pose_shape(pair->a, pair->pose_a), b = ab_pose_shape(pair->b, pair->pose_b);
        // The one that asked is the one that a move would have left short.
        double band =
            greater(world->bodies.traits[match->pair.a] & TRAIT_TOUCH ? resting_band(&a) : 0,
                    world->bodies.traits[match->pair.b] & TRAIT_TOUCH ? resting_band(&b) : 0);
        out->contact = ab_resting_contact(&a, &b.solids, band);
        if (out->contact.point_count > 0) {
            return true;
        }
    }
    if (!(match->traits & TRAIT_FAST)) {
        return false;
    }
    bool met = meet_on_the_way(world, match->pair, pair, out);
    *status = first_failure(*status, out->contact.status);
    return met;
}

// For a fast pair that overlaps now: when it began to.
static AB_NOINLINE double time_of_meeting(const abut_world *world, abut_pair slots,
                                          const ab_pair *pair) {
    abut_body_contact on_the_way;
    meet_on_the_way(world, slots, pair, &on_the_way);
    return on_the_way.t;
}

// `matches` is null or not at compile time, so a plain world pays nothing for the rest.
AB_INLINE void collide_range(narrow_job *job, const ab_match *matches, ab_share share) {
    const abut_world *world = job->world;
    const ab_bodies bodies = world->bodies;
    abut_body_contact *next = job->contacts + share.begin;
    abut_status status = ABUT_OK;
    ab_pair batches[2][AB_BATCH];
    line_up(world, matches, share.begin, share.end, batches[0]);
    for (size_t first = share.begin, turn = 0; first < share.end; first += AB_BATCH, turn ^= 1) {
        abut_contact found[AB_BATCH];
        uint32_t size = batch_size(first, share.end);
        line_up(world, matches, first + AB_BATCH, share.end, batches[turn ^ 1]);
        ab_picks hits = ab_collide_batch(world->kernels, batches[turn], size, found, &status),
                 left = hits;
        for (uint32_t i = 0; matches && i < size; i++) {
            left |= (ab_picks)((matches[first + i].traits & (TRAIT_FAST | TRAIT_TOUCH)) != 0) << i;
        }
        for (; left; left &= left - 1) {
            size_t i = first_pick(left);
            ab_match match = match_at(world, matches, first + i);
            next->a = body_in(&bodies, match.pair.a);
            next->b = body_in(&bodies, match.pair.b);
            next->t = 1;
            next->hitbox_a = match.hitbox_a;
            next->hitbox_b = match.hitbox_b;
            next->sensor = match.sensor;
            next->swept = false;
            next->reserved = 0;
            if (matches && !(hits >> i & 1)) {
                next +=
                    meet_otherwise(world, &matches[first + i], &batches[turn][i], next, &status);
                continue;
            }
            if (match.traits & TRAIT_FAST) {
                next->t = time_of_meeting(world, match.pair, &batches[turn][i]);
            }
            next++->contact = found[i];
        }
    }
    job->written[share.index].status = status;
    job->written[share.index].begin = (uint32_t)share.begin;
    job->written[share.index].count = (uint32_t)(next - (job->contacts + share.begin));
}

static void collide_share(void *data, ab_share share) {
    narrow_job *job = data;
    if (job->matches) {
        collide_range(job, job->matches, share);
    } else {
        collide_range(job, NULL, share);
    }
}

bool ab_collide_pairs(const abut_world *world, bool matched, abut_body_contact *out,
                      size_t *count) {
    size_t pair_count = matched ? world->matches.count : world->broad.pairs.count;
    *count = 0;
    if (pair_count == 0) {
        return true;
    }
    narrow_job job;
    job.world = world;
    job.matches = matched ? world->matches.items : NULL;
    job.contacts = out;
    uint32_t shares = ab_share_out(&world->tasks, pair_count, PAIRS_PER_SHARE, collide_share, &job);
    abut_status status = job.written[0].status;
    *count = job.written[0].count;
    for (uint32_t i = 1; i < shares; i++) {
        memmove(out + *count, out + job.written[i].begin, job.written[i].count * sizeof *out);
        *count += job.written[i].count;
        status = first_failure(status, job.written[i].status);
    }
    return status == ABUT_OK;
}
