// The data of the solver that separates bodies. See separate.c for the method.
//
// A constraint keeps two hitboxes from overlapping, by a force along their normal. A solver body is
// the solver's copy of a body that takes part. The work is split in two ways:
// - Strips divide the plane, for the passes over the constraints.
// - Sections divide the range of slots, for the passes over the world's bodies and contacts.
//
// The solver's arrays are sorted by strip, and within a strip by section. A run is the part of an
// array that has one strip and one section.
#ifndef ABUT_WORLD_SEPARATION_SOLVER_STATE_H
#define ABUT_WORLD_SEPARATION_SOLVER_STATE_H

#include "motion/free_region.h"
#include "world/step/contacts.h"

// Each strip has a list of constraints, and a constraint is in the list of the lower of its two
// bodies' strips. So the list of strip n moves only bodies in strips n and n + 1:
//
//       strips        |  0  |  1  |  2  |  3  |
//       even lists    [--- 0 ---] [--- 2 ---]
//       odd lists           [--- 1 ---] [--- 3
//
// The even lists share no body and are solved in parallel, and then the odd lists. The strips
// depend only on the bodies, so any number of threads gives the same bits. The few constraints
// whose bodies are not in the same or adjacent strips go in one more list, which is solved last.
enum { STRIP_BITS = 5, MOST_STRIPS = 1 << STRIP_BITS, MOST_CONSTRAINT_LISTS = MOST_STRIPS + 1 };

enum { MOST_SLOT_SECTIONS = 32 };

// A section reads or writes a run in every strip at once, which is more streams than the hardware
// prefetcher follows. So each access prefetches the item this many places ahead, and the arrays
// have that many spare items at the end.
enum { RUN_PREFETCH_AHEAD = 3 };

// A body that is not static, and has a solid contact or had a constraint in the last separation.
typedef struct ab_solver_body {
    abut_vec at;
    // How far the last separation moved the body. At the end, how far this separation did.
    abut_vec push;
    double total_force; // The sum of its constraints' forces in the warm start.
    // The greatest depth of its constraints, or minus infinity if it has none.
    float max_depth;
    float wall_reach; // How far from the body to look for walls.
    float size;       // The size of its largest solid hitbox.
    float extent;     // How far its bounds reach from its position, along either axis.
    uint32_t slot;
    bool in_static; // The body overlaps a static body, and must be freed even if nothing pushes it.
} ab_solver_body;

AB_INLINE bool has_constraints(const ab_solver_body *body) { return body->max_depth > -INFINITY; }

// A pseudo-random vector, from -1 to 1 on each axis, that depends only on the slot.
AB_INLINE abut_vec jitter_of_slot(uint32_t slot) {
    uint64_t bits = mix_bits(slot + 1U);
    return vec((double)(bits >> 48) * 0x1p-15 - 1, (double)(bits >> 32 & 0xFFFF) * 0x1p-15 - 1);
}

// The fields of a solver body that every iteration reads, kept apart so that they pack tightly.
typedef struct ab_particle {
    abut_vec move;       // How far the body has moved since this separation began.
    double inverse_mass; // One over the body's weight: how far a unit of force moves it.
    float softness; // XPBD compliance: the overlap that a constraint keeps for each unit of force.
    uint32_t walls; // An index in ab_solver::walls plus 1, or 0 if no wall is near.
} ab_particle;

// The walls near one solver body. Its moves are clamped to the free region between them.
typedef struct ab_body_walls {
    abut_vec from;    // The body's position, after it has been freed from any wall that it was in.
    abut_vec freeing; // The move from the body's position to `from`.
    abut_vec wanted;  // The move that the body would make from `from` if there were no walls.
    abut_vec blocked; // The part of `wanted` that the walls do not allow.
    ab_free_region region;
} ab_body_walls;

// A constraint between two hitboxes that overlap or nearly do, before it is sorted into a list.
typedef struct ab_found_constraint {
    ab_kept_constraint kept;
    abut_vec normal; // From b towards a.
    // The penetration depth: below zero if they are apart. Minus infinity marks a dropped
    // constraint.
    double depth;
} ab_found_constraint;

// A constraint in the form that the iterations use. Its normal is fixed, as if both surfaces were
// flat.
typedef struct ab_constraint {
    abut_vec normal;
    double depth, force;
    uint32_t a, b; // Indices of solver bodies.
} ab_constraint;

// The found constraints whose body a has its slot in one section.
typedef struct ab_slot_section {
    // The section's range in `found`. Its range in `joining` begins at twice `first`.
    size_t first, count;
    // How many of the `count` constraints were dropped when they were measured.
    size_t dropped;
    size_t joining_count;
    size_t first_kept; // The section's first index in ab_contacts::kept_constraints.
    bool failed;       // Memory ran out.
} ab_slot_section;

// All of this is scratch. What lasts from one separation to the next is in ab_bodies::pushes and
// ab_contacts::kept_constraints.
typedef struct ab_solver {
    ab_array still; // ab_ranked_contact: the solid still contacts, sorted by rank.
    ab_array found; // ab_found_constraint, by rank, with unused room after each section.
    // uint32_t: the slots of bodies that have a new constraint or JOINS_BY_STATIC.
    ab_array joining;
    ab_array bodies;    // ab_solver_body, by strip and then by slot.
    ab_array particles; // ab_particle for each solver body.
    // ab_body_walls. A strip's entries start at the index of its first solver body.
    ab_array walls;
    // uint32_t for each slot: its solver body's index, shifted up by STRIP_BITS, and below that its
    // strip.
    ab_array numbers;
    ab_array constraints; // ab_constraint, by list and then by rank.
    ab_array places;      // uint32_t for each kept constraint: its index in `constraints`.
    ab_array slide_ends;  // abut_vec: where the slides of abut_world_advance() end.
    // uint32_t: the slots near a static body that abut_world_advance() is moving.
    ab_array near_moving_wall;
    ab_slot_section sections[MOST_SLOT_SECTIONS];
    // Where each run begins, indexed by section and then by strip or list. The row after the last
    // section holds the end of each strip or list.
    uint32_t body_runs[MOST_SLOT_SECTIONS + 1][MOST_CONSTRAINT_LISTS];
    uint32_t constraint_runs[MOST_SLOT_SECTIONS + 1][MOST_CONSTRAINT_LISTS];
    uint32_t strip_count, section_count;
} ab_solver;

typedef struct ab_ranked_contact {
    uint64_t rank;
    size_t index; // In ab_contacts::all.
} ab_ranked_contact;

// Set on a slot in ab_solver::joining if its body overlaps a static body.
#define JOINS_BY_STATIC 0x80000000U

void ab_solver_free(ab_solver *solver, const abut_allocator *allocator);

// Into how many parts to split `count` items: the largest power of two, up to `most`, that leaves
// at least `least` items in each part, or else 1.
AB_INLINE uint32_t power_of_two_parts(size_t count, size_t least, uint32_t most) {
    uint32_t parts = 1;
    while (parts < most && count >= 2 * least * parts) {
        parts *= 2;
    }
    return parts;
}

AB_INLINE uint32_t first_slot_of_section(const ab_solver *solver, const ab_bodies *bodies,
                                         size_t section) {
    return (uint32_t)((uint64_t)bodies->slot_count * section / solver->section_count);
}

// The prefix sum of a counting sort: turns the length of each run into the index where the run
// begins. Returns the total.
AB_INLINE uint32_t prefix_sum_runs(uint32_t runs[][MOST_CONSTRAINT_LISTS], size_t sections,
                                   size_t lists) {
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
