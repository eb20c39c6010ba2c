// Links are filed into their lists by a counting sort, in which each section is a task.
#include "world/world.h"

#include "base/tasks/parallel_for.h"
#include "world/bodies/flag_scan.h"
#include "world/separation/constraints.h"
#include "world/separation/solver_bodies.h"

AB_INLINE uint32_t list_of(const ab_crowd *crowd, uint32_t number_a, uint32_t number_b) {
    uint32_t a = number_a % MOST_BLOCKS, b = number_b % MOST_BLOCKS;
    uint32_t first = a < b ? a : b;
    return a + b <= 2 * first + 1 ? first : crowd->block_count;
}

static void count_share(void *data, ab_share share) {
    ab_crowd *crowd = data;
    const uint32_t *numbers = crowd->numbers.items;
    for (size_t index = share.begin; index < share.end; index++) {
        const ab_section *section = &crowd->sections[index];
        const ab_found_link *found = (const ab_found_link *)crowd->found.items + section->first;
        uint32_t counts[MOST_LISTS] = {0};
        for (size_t i = 0; i < section->count; i++) {
            abut_pair slots = slots_of_rank(found[i].kept.rank);
            if (found[i].depth > -INFINITY) {
                counts[list_of(crowd, numbers[slots.a], numbers[slots.b])]++;
            }
        }
        memcpy(crowd->link_runs[index], counts, sizeof counts);
    }
}

static void file_section(const abut_world *world, size_t index) {
    const ab_crowd *crowd = &world->crowd;
    const ab_section section = crowd->sections[index];
    const ab_found_link *found = (const ab_found_link *)crowd->found.items + section.first;
    const uint32_t *numbers = crowd->numbers.items;
    ab_link *links = crowd->links.items;
    ab_kept_link *kept = world->contacts.links.items;
    uint32_t *places = crowd->places.items, next[MOST_LISTS];
    bool first_call = !world->contacts.separated;
    memcpy(next, crowd->link_runs[index], sizeof next);
    for (size_t i = 0, kept_index = section.first_kept; i < section.count; i++) {
        if (found[i].depth == -INFINITY) {
            continue;
        }
        abut_pair slots = slots_of_rank(found[i].kept.rank);
        uint32_t a = numbers[slots.a], b = numbers[slots.b], place = next[list_of(crowd, a, b)]++;
        prefetch(&links[place + RUN_AHEAD]);
        links[place] =
            (ab_link){found[i].normal, found[i].depth, first_call ? found[i].kept.force : 0,
                      a >> BLOCK_BITS, b >> BLOCK_BITS};
        if (first_call) {
            kept[kept_index] = found[i].kept;
            places[kept_index++] = place;
        }
    }
}

static void file_share(void *data, ab_share share) {
    for (size_t index = share.begin; index < share.end; index++) {
        file_section(data, index);
    }
}

bool ab_crowd_gather(abut_world *world) {
    ab_crowd *crowd = &world->crowd;
    const abut_allocator *allocator = &world->allocator;
    if (!ab_find_links(world)) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < crowd->section_count; i++) {
        crowd->sections[i].first_kept = count;
        count += crowd->sections[i].count - crowd->sections[i].dropped;
    }
    if (!reserve_scratch(allocator, &crowd->links, count + RUN_AHEAD, sizeof(ab_link)) ||
        !reserve_scratch(allocator, &crowd->places, count, sizeof(uint32_t)) ||
        !reserve_scratch(allocator, &world->contacts.links, count, sizeof(ab_kept_link)) ||
        !ab_enrol_members(world, count)) {
        return false;
    }
    ab_share_out(&world->tasks, crowd->section_count, 1, count_share, crowd);
    crowd->links.count =
        lay_out_runs(crowd->link_runs, crowd->section_count, crowd->block_count + 1);
    ab_share_out(&world->tasks, crowd->section_count, 1, file_share, world);
    return true;
}

static void keep_forces(const abut_world *world, const ab_section *section) {
    const ab_link *links = world->crowd.links.items;
    const uint32_t *places = world->crowd.places.items;
    ab_kept_link *kept = world->contacts.links.items;
    for (size_t i = section->first_kept, end = i + section->count - section->dropped; i < end;
         i++) {
        prefetch(&links[places[i] + RUN_AHEAD].force);
        kept[i].force = (float)lesser(links[places[i]].force, FLT_MAX);
        kept[i].idle =
            (uint8_t)((kept[i].idle + (kept[i].idle < UINT8_MAX)) * (kept[i].force == 0));
    }
}

static void scatter_share(void *data, ab_share share) {
    const abut_world *world = data;
    for (size_t index = share.begin; index < share.end; index++) {
        ab_place_members(world, index);
        if (!world->contacts.separated) {
            keep_forces(world, &world->crowd.sections[index]);
        }
    }
}

void ab_crowd_scatter(abut_world *world) {
    ab_share_out(&world->tasks, world->crowd.section_count, 1, scatter_share, world);
    ab_wake_moved(world, 0, world->bodies.slot_count);
    if (!world->contacts.separated) {
        world->contacts.links.count = world->crowd.links.count;
    }
    world->contacts.separated = true;
}

void ab_crowd_free(ab_crowd *crowd, const abut_allocator *allocator) {
    ab_array_free(allocator, &crowd->resting, sizeof(ab_ranked_contact));
    ab_array_free(allocator, &crowd->found, sizeof(ab_found_link));
    ab_array_free(allocator, &crowd->joining, sizeof(uint32_t));
    ab_array_free(allocator, &crowd->members, sizeof(ab_member));
    ab_array_free(allocator, &crowd->particles, sizeof(ab_particle));
    ab_array_free(allocator, &crowd->walls, sizeof(ab_member_walls));
    ab_array_free(allocator, &crowd->numbers, sizeof(uint32_t));
    ab_array_free(allocator, &crowd->links, sizeof(ab_link));
    ab_array_free(allocator, &crowd->places, sizeof(uint32_t));
    ab_array_free(allocator, &crowd->ends, sizeof(abut_vec));
    ab_array_free(allocator, &crowd->in_the_way, sizeof(uint32_t));
}
