// Members are filed into blocks by a counting sort, in which each section of slots is a task.
#include "world/separation/solver_bodies.h"

#include "base/heap.h"
#include "base/tasks/parallel_for.h"
#include "world/bodies/flag_scan.h"
#include "world/separation/walls.h"

// A block has at least this many links.
enum { LEAST_BLOCK = 768, SAMPLES_PER_BLOCK = 8 };

enum {
    JOINING_FLAGS = BODY_IN_CONTACT | BODY_IN_STATIC,
    MEMBER_FLAGS = BODY_LINKED | JOINING_FLAGS
};

typedef struct enrolment {
    abut_world *world;
    bool by_x;
    double borders[MOST_BLOCKS]; // Where each block but the first begins.
} enrolment;

static void flag_joining(const abut_world *world) {
    const ab_crowd *crowd = &world->crowd;
    for (size_t index = 0; index < crowd->section_count; index++) {
        const ab_section *section = &crowd->sections[index];
        const uint32_t *joining = (const uint32_t *)crowd->joining.items + 2 * section->first;
        for (size_t i = 0; i < section->joining_count; i++) {
            world->bodies.flags[joining[i] & ~JOINS_BY_STATIC] |=
                joining[i] & JOINS_BY_STATIC ? BODY_IN_STATIC : BODY_IN_CONTACT;
        }
    }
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

// Counts a section's members in each block, and notes each one's block in `numbers`.
static void count_section(const enrolment *job, size_t section) {
    const ab_bodies *bodies = &job->world->bodies;
    ab_crowd *crowd = &job->world->crowd;
    uint32_t *numbers = crowd->numbers.items, counts[MOST_LISTS] = {0};
    uint32_t next = section_start(crowd, bodies, section);
    for (uint32_t end = section_start(crowd, bodies, section + 1); next < end;) {
        uint32_t slots[AB_FLAGGED_BATCH], blocks[AB_FLAGGED_BATCH];
        size_t count = ab_list_flagged(bodies, MEMBER_FLAGS, &next, end, slots);
        find_blocks(job, slots, count, blocks);
        for (size_t i = 0; i < count; i++) {
            numbers[slots[i]] = blocks[i];
            counts[blocks[i]]++;
        }
    }
    memcpy(crowd->member_runs[section], counts, sizeof counts);
}

static void count_share(void *data, ab_share share) {
    for (size_t section = share.begin; section < share.end; section++) {
        count_section(data, section);
    }
}

// A wide sensor does not make a body any larger to a crowd.
static AB_NOINLINE double solid_size(const abut_world *world, uint32_t slot) {
    double size = 0;
    for (const ab_hitbox *hitbox = FIRST_HITBOX(&world->bodies, slot); hitbox;
         hitbox = next_hitbox(&world->bodies, hitbox)) {
        size = is_solid_hitbox(hitbox) ? greater(size, shape_size(shape_of(world, hitbox))) : size;
    }
    return size;
}

AB_INLINE void enrol(const abut_world *world, const ab_bodies *bodies, uint32_t slot,
                     size_t index) {
    ab_footprint reach = bodies->reaches[slot];
    uint32_t flags = bodies->flags[slot];
    double size = bodies->traits[slot] & TRAIT_FILTERED
                      ? solid_size(world, slot)
                      : greater(reach.right - reach.left, reach.bottom - reach.top);
    double extent = greater(greater(-reach.left, reach.right), greater(-reach.top, reach.bottom));
    ((ab_member *)world->crowd.members.items)[index] =
        (ab_member){.at = bodies->poses[slot].at,
                    .push = flags & BODY_LINKED ? bodies->pushes[slot] : vec(0, 0),
                    .deepest = -INFINITY,
                    .size = (float)size,
                    .extent = (float)greater(extent, 0),
                    .slot = slot,
                    .in_static = flags & BODY_IN_STATIC};
    ((ab_particle *)world->crowd.particles.items)[index] =
        (ab_particle){.give = 1 / weight_of(bodies, slot)};
    prefetch((ab_member *)world->crowd.members.items + index + RUN_AHEAD);
    prefetch((ab_particle *)world->crowd.particles.items + index + RUN_AHEAD);
}

static void file_section(const abut_world *world, size_t section) {
    const ab_bodies bodies = world->bodies;
    const ab_crowd *crowd = &world->crowd;
    uint32_t *numbers = crowd->numbers.items, places[MOST_LISTS];
    memcpy(places, crowd->member_runs[section], sizeof places);
    uint32_t next = section_start(crowd, &bodies, section);
    for (uint32_t end = section_start(crowd, &bodies, section + 1); next < end;) {
        uint32_t slots[AB_FLAGGED_BATCH];
        size_t count = ab_list_flagged(&world->bodies, MEMBER_FLAGS, &next, end, slots);
        for (size_t i = 0; i < count; i++) {
            uint32_t index = places[numbers[slots[i]]]++;
            numbers[slots[i]] |= index << BLOCK_BITS;
            enrol(world, &bodies, slots[i], index);
        }
    }
}

static void file_share(void *data, ab_share share) {
    for (size_t section = share.begin; section < share.end; section++) {
        file_section(data, section);
    }
}

static bool reserve_members(abut_world *world, size_t count) {
    ab_crowd *crowd = &world->crowd;
    const abut_allocator *allocator = &world->allocator;
    return reserve_scratch(allocator, &crowd->members, count + RUN_AHEAD, sizeof(ab_member)) &&
           reserve_scratch(allocator, &crowd->particles, count + RUN_AHEAD, sizeof(ab_particle)) &&
           reserve_scratch(allocator, &crowd->walls, has_walls(world) ? count : 0,
                           sizeof(ab_member_walls)) &&
           (count == 0 || ab_bodies_grow(&world->bodies, allocator, 0, COLUMN_PUSHES));
}

bool ab_enrol_members(abut_world *world, size_t link_count) {
    ab_crowd *crowd = &world->crowd;
    if (!ab_array_reserve_exactly(&world->allocator, &crowd->numbers, world->bodies.capacity,
                                  sizeof(uint32_t))) {
        return false;
    }
    flag_joining(world);
    crowd->block_count = parts_for(link_count, LEAST_BLOCK, MOST_BLOCKS);
    enrolment job = {.world = world};
    if (crowd->block_count > 1) {
        draw_borders(&job);
    }
    ab_share_out(&world->tasks, crowd->section_count, 1, count_share, &job);
    uint32_t count = lay_out_runs(crowd->member_runs, crowd->section_count, crowd->block_count);
    crowd->members.count = 0;
    if (!reserve_members(world, count)) {
        for (uint32_t slot = 0; slot < world->bodies.slot_count; slot++) {
            world->bodies.flags[slot] &= (uint8_t)~JOINING_FLAGS;
        }
        return false;
    }
    crowd->members.count = count;
    ab_share_out(&world->tasks, crowd->section_count, 1, file_share, world);
    return true;
}

AB_INLINE void place(const ab_bodies *bodies, const ab_member *member, bool first_call) {
    uint32_t slot = member->slot, flags = bodies->flags[slot] & ~(uint32_t)JOINING_FLAGS;
    if (first_call) {
        bodies->pushes[slot] = member->push;
        flags = (flags & ~(uint32_t)BODY_LINKED) | (has_links(member) ? BODY_LINKED : 0);
    }
    bodies->flags[slot] = (uint8_t)flags;
    move_in_task(bodies, slot, member->at);
}

void ab_place_members(const abut_world *world, size_t section) {
    const ab_bodies bodies = world->bodies;
    const ab_crowd *crowd = &world->crowd;
    const uint32_t *numbers = crowd->numbers.items;
    const ab_member *members = crowd->members.items;
    bool first_call = !world->contacts.separated;
    uint32_t next = section_start(crowd, &bodies, section);
    for (uint32_t end = section_start(crowd, &bodies, section + 1); next < end;) {
        uint32_t slots[AB_FLAGGED_BATCH];
        size_t count = ab_list_flagged(&world->bodies, MEMBER_FLAGS, &next, end, slots);
        for (size_t i = 0; i < count; i++) {
            const ab_member *member = &members[numbers[slots[i]] >> BLOCK_BITS];
            prefetch(member + RUN_AHEAD);
            place(&bodies, member, first_call);
        }
    }
}
