// A body on the move, and the solids that are in its way.
#ifndef ABUT_MOVER_INTERNAL_H
#define ABUT_MOVER_INTERNAL_H

#include "mover/ledger.h"
#include "mover/rules.h"
#include "narrow/resting.h"
#include "world/query.h"

#define AB_NO_SLOT UINT32_MAX

// It points into itself, so it is never copied.
typedef struct ab_mover {
    ab_solids solids; // All that blocks it.
    const ab_rules *rules;
    ab_posed body;
    abut_status status; // The first failure on its way.

    uint32_t slot;       // Its own, or AB_NO_SLOT for a shape that is not in the world.
    uint32_t category;   // What other hitboxes may ignore it by.
    uint32_t ignore;     // The categories that it neither meets nor reports.
    uint32_t only, skip; // A body that is all it sees, and one that it does not see.
    uint32_t yielding;   // It passes through bodies of these categories, unless they are static.
    ab_ledger *ledger;   // Null if nothing else moves.

    bool drops_all;
    // It falls through one-way solids whose top lies on this line. A zero normal: through none.
    abut_vec plank_normal;
    double plank_level;

    abut_world_query options;
    ab_query query;
    ab_seen seen;
    const ab_solids *tiles;
} ab_mover;

// For a good shape and pose, and a world or a map.
void ab_mover_begin(ab_mover *mover, const ab_rules *rules, const abut_world *world,
                    const abut_map *map, const abut_shape *shape, const abut_pose *pose);

// For a body of the world, where the ledger has it. The ledger may be null.
void ab_mover_begin_body(ab_mover *mover, const ab_rules *rules, const abut_world *world,
                         uint32_t slot, ab_ledger *ledger);

// Checks all that it is given, fills the rules, and begins whichever of those two is asked for.
abut_status ab_begin_prober(ab_mover *mover, ab_rules *rules, const abut_move_desc *desc,
                            const abut_world *world, const abut_prober *from);

// Checks that a body exists and can move.
abut_status ab_check_moving_body(const ab_rules *rules, const abut_world *world, abut_body body);

// The index of the hitbox that a body collides with.
uint32_t ab_trunk_of(const abut_world *world, uint32_t slot);

// Whether a hitbox is another body's, and does not ignore the mover.
AB_INLINE bool mover_heeds(const ab_mover *mover, uint32_t slot, const ab_hitbox *hitbox) {
    return slot != mover->slot && !(hitbox->ignore & mover->category);
}

AB_INLINE bool mover_passes(const ab_mover *mover, uint32_t slot, const ab_hitbox *hitbox) {
    return (hitbox->category & mover->yielding) &&
           !(mover->query.world->bodies.traits[slot] & TRAIT_STATIC);
}

AB_INLINE double mover_band(const ab_mover *mover) { return resting_band(&mover->body); }

AB_INLINE abut_found mover_name(const ab_mover *mover, const ab_source *source) {
    return with_part(ab_query_name(&mover->query, source), source->part);
}

// ab_advance() for the mover's body or a trial copy of it. After a failure nothing moves.
ab_strike ab_mover_advance(ab_mover *mover, ab_posed *body, abut_vec delta);

// Frees the body if it starts in a solid. False if it is stuck there, or on a failure.
bool ab_mover_free(ab_mover *mover);

// Slide, stop or bounce, or push for a body that can be pushed.
abut_response ab_response_to(const ab_mover *mover, const ab_source *source);

#endif
