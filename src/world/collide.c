// The contacts of a step's pairs.
#include "world/world.h"

#include "base/hints.h"
#include "broad/jobs.h"
#include "narrow/resting.h"
#include "narrow/turning.h"

enum { PAIRS_PER_SHARE = 128 };

// How a world's shapes and poses are fetched depends on how far off its size leaves them. A small
// world's stay in the cache. A larger one's come quickly enough in bursts, and the largest's must
// be spread over the work, which costs a list of them.
enum { LEAST_BODIES_FOR_BURSTS = 1024, LEAST_BODIES_FOR_QUEUE = 24576 };

enum {
    SHAPE_LINES = (sizeof(abut_shape) + AB_CACHE_LINE - 1) / AB_CACHE_LINE,
    LINES_PER_PAIR = 2 * SHAPE_LINES + 5 // The rest are from the bodies' columns.
};

// Each share writes its contacts from the index of its first pair on, and the gaps are closed
// after.
typedef struct narrow_job {
    const abut_world *world;
    const ab_match *matches; // Null if each of the broad phase's pairs is one.
    size_t pair_count;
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

AB_INLINE void line_up(const abut_world *world, const ab_match *matches, size_t first, size_t end,
                       ab_pair *restrict batch) {
    size_t count = batch_size(first, end);
    const ab_shape_store *shapes = &world->shapes;
    const abut_pose *poses = world->bodies.poses;
    for (size_t i = 0; i < count; i++) {
        ab_match match = match_at(world, matches, first + i);
        batch[i] =
            (ab_pair){stored_shape(shapes, match.shape_a), stored_shape(shapes, match.shape_b),
                      &poses[match.pair.a], &poses[match.pair.b]};
    }
}

// A circle has none to read. Which shapes are circles is a coin toss, so this does not branch.
AB_INLINE void prefetch_lanes(const abut_shape *shape) {
    size_t step = shape->count > 1 ? AB_CACHE_LINE : 0;
    prefetch((const char *)shape + step);
    prefetch((const char *)shape + 2 * step);
}

// The pairs are in the order of `a`, whose narrow columns the processor fetches by itself.
AB_INLINE void fetch_burst(const ab_bodies *bodies, const ab_pair *batch, size_t count) {
    for (size_t i = 0; i < count; i++) {
        prefetch(batch[i].a);
        prefetch(batch[i].b);
        prefetch(batch[i].pose_a);
        prefetch(batch[i].pose_b);
        prefetch(&batch[i].pose_b->mirror);
        prefetch(&bodies->generations[batch[i].pose_b - bodies->poses]);
    }
    for (size_t i = 0; i < count; i++) {
        prefetch_lanes(batch[i].a);
        prefetch_lanes(batch[i].b);
    }
}

// The lines after a shape's head, as far as it fills them. Nor does this branch.
AB_INLINE const void **list_corners(const void **next, const abut_shape *shape) {
    for (size_t line = 1; line < SHAPE_LINES; line++) {
        next[line - 1] = (const char *)shape + line * AB_CACHE_LINE;
    }
    size_t used = offsetof(abut_shape, vertices) + shape->count * sizeof(abut_vec);
    return next + ((used - 1) / AB_CACHE_LINE & (0 - (size_t)(shape->count > 1)));
}

// Each stage reads what the one before it fetched: a shape's index, its head, and then its corners.
// So this lists the corners of the batch `near`, the heads of `far` and the indices of the batch at
// `farthest`. It mixes them, as the first line of a page is by far the slowest.
AB_INLINE size_t list_lines(const abut_world *world, const ab_match *matches, const ab_pair *near,
                            const ab_pair *far, size_t farthest, const void **restrict lines) {
    const ab_bodies *bodies = &world->bodies;
    const void **next = lines;
    for (size_t i = 0; i < AB_BATCH; i++) {
        abut_pair slots = match_at(world, matches, farthest + i).pair;
        *next++ = far[i].b;
        *next++ = far[i].a;
        next = list_corners(next, near[i].a);
        *next++ = &bodies->shapes[slots.b];
        *next++ = near[i].pose_a;
        *next++ = near[i].pose_b;
        *next++ = &near[i].pose_b->mirror;
        next = list_corners(next, near[i].b);
        *next++ = &bodies->generations[near[i].pose_b - bodies->poses];
    }
    return (size_t)(next - lines);
}

// A pair that overlaps at the start of its way meets there if one of them has only just appeared.
// Otherwise that depends on whether the last step reported it.
static bool meet_on_the_way(const abut_world *world, abut_pair slots, const ab_pair *pair,
                            abut_body_contact *out) {
    const ab_bodies *bodies = &world->bodies;
    abut_pose from_a = start_of(bodies, slots.a), from_b = start_of(bodies, slots.b);
    ab_travel way_a = travel_between(&from_a, pair->pose_a);
    ab_travel way_b = travel_between(&from_b, pair->pose_b);
    abut_hit hit = {.t = 1};
    if (!is_standstill(vec_sub(way_a.delta, way_b.delta)) || turn_matters(pair->a, &way_a) ||
        turn_matters(pair->b, &way_b)) {
        hit = ab_cast_turning(world->kernels, pair->a, &from_a, pair->b, &from_b, &way_a, &way_b);
    }
    out->contact = (abut_contact){.status = hit.status,
                                  .point_count = 1,
                                  .normal = hit.normal,
                                  .points = {hit.point},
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
    bool queues = bodies.count >= LEAST_BODIES_FOR_QUEUE;
    bool bursts = !queues && bodies.count >= LEAST_BODIES_FOR_BURSTS;
    // A queue goes past the end of its share, as a thread mostly takes the next share too.
    size_t end = queues ? job->pair_count : share.end;
    ab_pair batches[3][AB_BATCH], *batch = batches[0], *near = batches[1], *far = batches[2];
    line_up(world, matches, share.begin, end, batch);
    line_up(world, matches, share.begin + AB_BATCH, end, near);
    for (size_t first = share.begin; first < share.end; first += AB_BATCH) {
        abut_contact found[AB_BATCH];
        const void *lines[AB_BATCH * LINES_PER_PAIR];
        uint32_t size = batch_size(first, share.end);
        size_t first_far = first + (size_t)2 * AB_BATCH, farthest = first_far + AB_BATCH;
        line_up(world, matches, first_far, end, far);
        ab_fetch_queue ahead = {lines, 0};
        if (queues && farthest + AB_BATCH <= end) {
            ahead.left = list_lines(world, matches, near, far, farthest, lines);
        } else if (bursts) {
            fetch_burst(&bodies, near, batch_size(first + AB_BATCH, end));
        }
        ab_picks hits = ab_collide_batch(world->kernels, batch, size, found, &status,
                                         bursts ? NULL : &ahead),
                 left = hits;
        for (uint32_t i = 0; matches && i < size; i++) {
            left |= (ab_picks)((matches[first + i].traits & (TRAIT_FAST | TRAIT_TOUCH)) != 0) << i;
        }
        for (; left; left &= left - 1) {
            size_t i = first_pick(left);
            fetch_some(&ahead, 3);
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
                next += meet_otherwise(world, &matches[first + i], &batch[i], next, &status);
                continue;
            }
            if (match.traits & TRAIT_FAST) {
                next->t = time_of_meeting(world, match.pair, &batch[i]);
            }
            next++->contact = found[i];
        }
        while (ahead.left > 0) {
            fetch_some(&ahead, 1);
        }
        ab_pair *done = batch;
        batch = near;
        near = far;
        far = done;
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
    job.pair_count = pair_count;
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
