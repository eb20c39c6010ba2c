// What separation works on: the bodies that press on each other, and the links between them.
#ifndef ABUT_WORLD_SEPARATION_SOLVER_H
#define ABUT_WORLD_SEPARATION_SOLVER_H

#include "motion/free_region.h"
#include "world/step/contacts.h"

// A large crowd is cut into blocks, each a strip of the plane, by its size and places alone. A link
// belongs to the first block of its two bodies. Blocks that are two apart then share no body, so
// the even ones can be worked on side by side, and then the odd ones, and any number of threads
// gives the same bits. The few links that jump a block come last, in a list of their own.
enum { BLOCK_BITS = 5, MOST_BLOCKS = 1 << BLOCK_BITS, MOST_LISTS = MOST_BLOCKS + 1 };

// The slots are cut into sections, for the tasks that go through the bodies or their contacts.
enum { MOST_SECTIONS = 32 };

// A section reads or writes a run in every block at once, which is more than a processor fetches
// ahead by itself. So each item fetches the one this much farther on, and the arrays have room for
// that.
enum { RUN_AHEAD = 3 };

// A body that has a solid contact, or that had a link in the last separation.
typedef struct ab_member {
    abut_vec at;
    abut_vec push;      // How far the last separation moved it, and then how far this one did.
    double load;        // The sum of the forces that its links start with.
    float deepest;      // Of those links, or minus infinity if it has none.
    float reach;        // How far from it walls were looked for.
    float size, extent; // Of its solid hitboxes, and the largest coordinate of its footprint.
    uint32_t slot;
    bool in_static; // It must be freed even if nothing pushes it.
} ab_member;

AB_INLINE bool has_links(const ab_member *member) { return member->deepest > -INFINITY; }

// A vector of up to 1 on each axis that is as good as random, but always the same for one slot.
AB_INLINE abut_vec own_direction(uint32_t slot) {
    uint64_t bits = mix_bits(slot + 1U);
    return vec((double)(bits >> 48) * 0x1p-15 - 1, (double)(bits >> 32 & 0xFFFF) * 0x1p-15 - 1);
}

// The part of a member that each sweep reads.
typedef struct ab_particle {
    abut_vec move;  // Since separation began.
    double give;    // How far a unit of force moves it: one over its weight.
    float softness; // How deep a unit of force may leave one of its links.
    uint32_t walls; // An index in the crowd's `walls` plus 1, or 0 if none is near.
} ab_particle;

typedef struct ab_member_walls {
    abut_vec from;    // Where the member is, or is freed to.
    abut_vec start;   // The move that frees it.
    abut_vec pushed;  // Its move from there if there were no walls.
    abut_vec refused; // The part of that which they do not allow.
    ab_fence fence;
} ab_member_walls;

// Two hitboxes that overlap or nearly do, as they are found.
typedef struct ab_found_link {
    ab_kept_link kept;
    abut_vec normal; // From b towards a.
    double depth;    // Below zero for a gap. Minus infinity if it was dropped.
} ab_found_link;

// The same between two members, which it takes as flat faces.
typedef struct ab_link {
    abut_vec normal;
    double depth, force;
    uint32_t a, b;
} ab_link;

// The links whose first body is in one section.
typedef struct ab_section {
    size_t first, count; // In `found`. Its part of `joining` begins at twice `first`.
    size_t dropped;      // Of those, how many turned out to be no links.
    size_t joining_count;
    size_t first_kept; // In the world's kept links.
    bool failed;       // Memory ran out.
} ab_section;

// Scratch: what lasts from one separation to the next is with the bodies and the contacts.
typedef struct ab_crowd {
    ab_array resting;    // ab_ranked_contact: the resting contacts that are solid, sorted.
    ab_array found;      // ab_found_link, sorted, with a gap after each section.
    ab_array joining;    // uint32_t: the slots in new links, and with JOINS_BY_STATIC the others.
    ab_array members;    // ab_member, by block and then by slot.
    ab_array particles;  // ab_particle for each member.
    ab_array walls;      // ab_member_walls: each block's, from the index of its first member on.
    ab_array numbers;    // uint32_t for each slot: its member's index, and BLOCK_BITS of its block.
    ab_array links;      // ab_link, by list and then in the order of `found`.
    ab_array places;     // uint32_t for each kept link: where it is in `links`.
    ab_array ends;       // abut_vec: where the moves of abut_world_advance() end.
    ab_array in_the_way; // uint32_t: the slots near a static body that it moves.
    ab_section sections[MOST_SECTIONS];
    // Each section's first member in each block, and its first link in each list. The row after the
    // last section holds the ends.
    uint32_t member_runs[MOST_SECTIONS + 1][MOST_LISTS];
    uint32_t link_runs[MOST_SECTIONS + 1][MOST_LISTS];
    uint32_t block_count, section_count;
} ab_crowd;

typedef struct ab_ranked_contact {
    uint64_t rank;
    size_t index;
} ab_ranked_contact;

// Marks a slot in `joining` whose body is in a static one.
#define JOINS_BY_STATIC 0x80000000U

// Fills the world's crowd from the last step's contacts and the last separation's links, as the
// bodies stand now. False, with the world unchanged, if memory ran out.
bool ab_crowd_gather(abut_world *world);

// Moves the bodies to their members' places, and keeps what the next separation starts from.
void ab_crowd_scatter(abut_world *world);

void ab_crowd_free(ab_crowd *crowd, const abut_allocator *allocator);

// A power of two, up to `most`, that leaves at least `least` items in each part.
AB_INLINE uint32_t parts_for(size_t count, size_t least, uint32_t most) {
    uint32_t parts = 1;
    while (parts < most && count >= 2 * least * parts) {
        parts *= 2;
    }
    return parts;
}

AB_INLINE uint32_t section_start(const ab_crowd *crowd, const ab_bodies *bodies, size_t section) {
    return (uint32_t)((uint64_t)bodies->slot_count * section / crowd->section_count);
}

// Turns each section's count in each list into the index of its first, and returns the total.
AB_INLINE uint32_t lay_out_runs(uint32_t runs[][MOST_LISTS], size_t sections, size_t lists) {
    uint32_t total = 0;
    for (size_t list = 0; list < lists; list++) {
        for (size_t section = 0; section < sections; section++) {
            uint32_t count = runs[section][list];
            runs[section][list] = total;
            total += count;
        }
        runs[sections][list] = total;
    }
    return total;
}

#endif
