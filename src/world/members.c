// Members are filed into blocks by a counting sort, in which each section of slots is a task.
#include "world/members.h"

#include "base/heap.h"
#include "broad/jobs.h"
#include "world/flagged.h"

enum { LEAST_BLOCK = 256, LEAST_SECTION = 512, SAMPLES_PER_BLOCK = 8, FETCH_AHEAD = 16 };

// A body that was just pushed free stays a member, or it would rattle in and out of the crowd.
enum {
    CONTACT_FLAGS = BODY_IN_CONTACT | BODY_IN_STATIC,
    MEMBER_FLAGS = BODY_PUSHED | CONTACT_FLAGS
};

typedef struct enrolment {
    abut_world *world;
    bool by_x;
    double borders[MOST_BLOCKS]; // Where each block but the first begins.
} enrolment;

// Flags the bodies that overlap solid ones, and returns how many are to be members.
static uint32_t flag_members(const abut_world *world) {
    const ab_bodies bodies = world->bodies;
    const abut_body_contact *contacts = world->contacts.all.items;
    for (size_t i = 0, count = world->contacts.all.count; i < count; i++) {
        const abut_body_contact *contact = &contacts[i];
        if (contact->contact.hit && !contact->sensor && body_exists(&bodies, contact->a) &&
            body_exists(&bodies, contact->b)) {
            uint32_t a = body_slot(contact->a), b = body_slot(contact->b);
            bool with_static = (bodies.traits[a] | bodies.traits[b]) & TRAIT_STATIC;
            bodies.flags[a] |= with_static ? BODY_IN_STATIC : BODY_IN_CONTACT;
            bodies.flags[b] |= with_static ? BODY_IN_STATIC : BODY_IN_CONTACT;
        }
    }
    for (uint32_t slot = ab_bodies_next_with(&world->bodies, 0, TRAIT_STATIC);
         slot < bodies.slot_count;
         slot = ab_bodies_next_with(&world->bodies, slot + 1, TRAIT_STATIC)) {
        bodies.flags[slot] &= (uint8_t)~MEMBER_FLAGS;
    }
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < bodies.slot_count; slot++) {
        count += (bodies.flags[slot] & MEMBER_FLAGS) != 0;
    }
    return count;
}

static bool is_less(const void *a, const void *b) {
    return *(const double *)a < *(const double *)b;
}

// Gives each block an equal part of a sample. Rows are preferred, as the order of a map's cells is.
static void draw_borders(enrolment *job) {
    const ab_bodies *bodies = &job->world->bodies;
    size_t blocks = job->world->crowd.block_count, wanted = blocks * SAMPLES_PER_BLOCK, count = 0;
    double xs[MOST_BLOCKS * SAMPLES_PER_BLOCK], ys[MOST_BLOCKS * SAMPLES_PER_BLOCK];
    abut_bounds all = bounds_empty();
    for (uint64_t i = 0; i < wanted; i++) {
        size_t slot = (size_t)(bodies->slot_count * i / wanted);
        size_t end = (size_t)(bodies->slot_count * (i + 1) / wanted);
        while (slot < end && !(bodies->flags[slot] & MEMBER_FLAGS)) {
            slot++;
        }
        if (slot < end) {
            abut_vec at = bodies->poses[slot].at;
            all = bounds_join(all, bounds_at(at));
            xs[count] = at.x;
            ys[count++] = at.y;
        }
    }
    job->by_x = all.max.x - all.min.x > 2 * (all.max.y - all.min.y);
    double *sample = job->by_x ? xs : ys;
    heap_sort(sample, count, sizeof *sample, is_less);
    for (size_t i = 1; i < blocks && count > 0; i++) {
        job->borders[i] = sample[count * i / blocks];
    }
}

// A binary search for all of the bodies at once, so that none waits for its last comparison.
static void find_blocks(const enrolment *job, const uint32_t *slots, size_t count,
                        uint32_t *restrict blocks) {
    const abut_pose *poses = job->world->bodies.poses;
    double places[AB_FLAGGED_BATCH];
    for (size_t i = 0; i < count; i++) {
        places[i] = job->by_x ? poses[slots[i]].at.x : poses[slots[i]].at.y;
        blocks[i] = 0;
    }
    for (uint32_t step = job->world->crowd.block_count / 2; step > 0; step /= 2) {
        const double *borders = job->borders + step;
        for (size_t i = 0; i < count; i++) {
            blocks[i] += step * (places[i] >= borders[blocks[i]]);
        }
    }
}

static uint32_t section_start(const abut_world *world, size_t section) {
    return (uint32_t)((uint64_t)world->bodies.slot_count * section / world->crowd.section_count);
}

AB_INLINE void enrol(const ab_bodies *bodies, const ab_crowd *crowd, uint32_t slot, size_t index) {
    ((uint32_t *)crowd->slots.items)[index] = slot;
    ((ab_member *)crowd->members.items)[index] =
        (ab_member){.at = bodies->poses[slot].at,
                    .weight = weight_of(bodies, slot),
                    .slot = slot,
                    .in_static = bodies->flags[slot] & BODY_IN_STATIC};
    ((abut_bounds *)crowd->bounds.items)[index] = bounds_grown(
        bodies->bounds[slot], greater(bounds_size(bodies->bounds[slot]), 0) * AB_NEAR_SHARE);
    bodies->flags[slot] &= (uint8_t)~CONTACT_FLAGS;
}

// Advances a block's place for each of a section's members, and with `filing` writes it there.
AB_INLINE void sort_section(const enrolment *job, size_t section, uint32_t *places, bool filing) {
    const abut_world *world = job->world;
    const ab_bodies bodies = world->bodies;
    uint32_t next = section_start(world, section), end = section_start(world, section + 1);
    while (next < end) {
        uint32_t slots[AB_FLAGGED_BATCH];
        uint32_t indices[AB_FLAGGED_BATCH];
        size_t count = ab_list_flagged(&world->bodies, MEMBER_FLAGS, &next, end, slots);
        find_blocks(job, slots, count, indices);
        for (size_t i = 0; i < count; i++) {
            indices[i] = places[indices[i]]++;
        }
        for (size_t i = 0; filing && i < count; i++) {
            if (i + FETCH_AHEAD < count) {
                prefetch(&bodies.bounds[slots[i + FETCH_AHEAD]]);
                prefetch(&((ab_member *)world->crowd.members.items)[indices[i + FETCH_AHEAD]].slot);
                prefetch((abut_bounds *)world->crowd.bounds.items + indices[i + FETCH_AHEAD]);
            }
            enrol(&bodies, &world->crowd, slots[i], indices[i]);
        }
    }
}

static void count_share(void *data, ab_share share) {
    const enrolment *job = data;
    for (size_t section = share.begin; section < share.end; section++) {
        uint32_t counts[MOST_BLOCKS] = {0};
        sort_section(job, section, counts, false);
        memcpy(job->world->crowd.runs[section], counts, sizeof counts);
    }
}

static void file_share(void *data, ab_share share) {
    const enrolment *job = data;
    for (size_t section = share.begin; section < share.end; section++) {
        uint32_t places[MOST_BLOCKS];
        memcpy(places, job->world->crowd.runs[section], sizeof places);
        sort_section(job, section, places, true);
    }
}

static void lay_out_runs(ab_crowd *crowd) {
    uint32_t total = 0;
    for (size_t block = 0; block < crowd->block_count; block++) {
        for (size_t section = 0; section < crowd->section_count; section++) {
            uint32_t count = crowd->runs[section][block];
            crowd->runs[section][block] = total;
            total += count;
        }
        crowd->runs[crowd->section_count][block] = total;
    }
}

// A power of two, up to `most`, that leaves at least `least` items in each part.
static uint32_t parts_for(uint32_t count, uint32_t least, uint32_t most) {
    uint32_t parts = 1;
    while (parts < most && count >= 2 * parts * least) {
        parts *= 2;
    }
    return parts;
}

bool ab_enrol_members(abut_world *world) {
    ab_crowd *crowd = &world->crowd;
    uint32_t count = flag_members(world);
    if (!reserve_scratch(&world->allocator, &crowd->members, count, sizeof(ab_member)) ||
        !reserve_scratch(&world->allocator, &crowd->slots, count, sizeof(uint32_t)) ||
        !reserve_scratch(&world->allocator, &crowd->bounds, count, sizeof(abut_bounds))) {
        for (uint32_t slot = 0; slot < world->bodies.slot_count; slot++) {
            world->bodies.flags[slot] &= (uint8_t)~CONTACT_FLAGS;
        }
        crowd->members.count = 0;
        return false;
    }
    crowd->members.count = count;
    crowd->block_count = parts_for(count, LEAST_BLOCK, MOST_BLOCKS);
    crowd->section_count = parts_for(count, LEAST_SECTION, MOST_SECTIONS);
    enrolment job = {.world = world};
    if (crowd->block_count > 1) {
        draw_borders(&job);
    }
    ab_share_out(&world->tasks, crowd->section_count, 1, count_share, &job);
    lay_out_runs(crowd);
    ab_share_out(&world->tasks, crowd->section_count, 1, file_share, &job);
    return true;
}

static void place_run(const ab_bodies *columns, const ab_member *members, size_t first,
                      size_t end) {
    const ab_bodies bodies = *columns;
    for (size_t i = first; i < end; i++) {
        if (i + FETCH_AHEAD < end) {
            prefetch(&bodies.poses[members[i + FETCH_AHEAD].slot]);
            prefetch(&bodies.bounds[members[i + FETCH_AHEAD].slot]);
            prefetch(&bodies.reaches[members[i + FETCH_AHEAD].slot]);
        }
        uint8_t *flags = &bodies.flags[members[i].slot];
        *flags =
            (uint8_t)((*flags & ~BODY_PUSHED) | (vec_is_zero(members[i].made) ? 0 : BODY_PUSHED));
        move_in_task(&bodies, members[i].slot, members[i].at);
    }
}

static void place_share(void *data, ab_share share) {
    const abut_world *world = data;
    const ab_crowd *crowd = &world->crowd;
    for (size_t section = share.begin; section < share.end; section++) {
        for (size_t block = 0; block < crowd->block_count; block++) {
            place_run(&world->bodies, crowd->members.items, crowd->runs[section][block],
                      crowd->runs[section + 1][block]);
        }
    }
}

void ab_place_members(abut_world *world) {
    ab_share_out(&world->tasks, world->crowd.section_count, 1, place_share, world);
    ab_wake_moved(world, 0, world->bodies.slot_count);
}
