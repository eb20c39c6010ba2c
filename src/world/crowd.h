// The bodies that separation works on, and the gaps between them.
#ifndef ABUT_WORLD_CROWD_H
#define ABUT_WORLD_CROWD_H

#include "broad/broad.h"

#include <abut/world.h>

// Bodies are linked across gaps of up to this share of the smaller one's size. Without such links
// a push would open one overlap as it closed another, and a pressed crowd would shake.
#define AB_NEAR_SHARE 0.125

// A body that has contacts, or that the last separation moved.
typedef struct ab_member {
    abut_vec move; // Since separation began.
    abut_vec made; // How much of `move` has been slid against the map.
    abut_vec wall; // The normal of the wall that stopped it there, or zero.
    abut_vec at;
    double weight;
    float other_wall[2]; // The normal of a second wall, if it is `cornered`.
    uint32_t slot;
    bool walled;    // It has a wall.
    bool in_static; // It must be slid out even if nothing pushes it.
    bool cornered;
} ab_member;

// Two members that overlap or nearly do, taken as flat faces.
typedef struct ab_link {
    abut_vec normal; // From b towards a.
    double depth;    // Below zero for a gap.
    uint32_t a, b;   // Indices of members.
} ab_link;

// A large crowd is cut into blocks, each a strip of the plane, by its size and places alone. The
// links within one block can be worked on beside those of another, so any number of threads gives
// the same bits. The slots are cut into sections, for the tasks that read or write the bodies.
enum { MOST_BLOCKS = 32, MOST_SECTIONS = 32 };

// Its links lie in the crowd's `links` from `first` to `end`: those within the block from the
// front, and those that lead to a later block from the back.
typedef struct ab_block {
    size_t first, inner_end, outer_first, end;
    bool failed; // Memory ran out.
    bool moved;  // Its last sweep moved something.
} ab_block;

// Scratch: nothing in it lasts from one separation to the next.
typedef struct ab_crowd {
    ab_array members; // ab_member, by block and then by slot.
    ab_array slots;   // uint32_t: the same slots, packed.
    ab_array bounds;  // abut_bounds for each member, with a margin.
    ab_array matches; // ab_match, between members.
    ab_array links;   // ab_link.
    ab_block blocks[MOST_BLOCKS];
    // Each section's first member in each block. The row after the last section holds the ends.
    uint32_t runs[MOST_SECTIONS + 1][MOST_BLOCKS];
    uint32_t block_count, section_count;
    abut_broad broad;
} ab_crowd;

// Fills the world's crowd from the last step's contacts, as the bodies stand now.
abut_status ab_crowd_gather(abut_world *world, abut_error *error);

void ab_crowd_free(ab_crowd *crowd, const abut_allocator *allocator);

#endif
