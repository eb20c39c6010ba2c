// What all the public move calls share: running one actor's move with motion/move.h, and turning
// the outcome into an abut_move_result. move_shape.c and move_body.c hold the calls themselves.
#ifndef ABUT_ACTORS_MOVE_CALL_H
#define ABUT_ACTORS_MOVE_CALL_H

#include "actors/hit_list.h"
#include "motion/contacts/surfaces.h"
#include "motion/move.h"

// The state of one public call. A batch reuses it for one actor after another.
typedef struct ab_move_call {
    ab_actor actor;
    ab_move move;
    ab_hit_list list;
    ab_surfaces surfaces;                      // What the actor touches at the end of its move.
    abut_surface identified[AB_SURFACE_KINDS]; // The public form of `surfaces`.
    abut_vec start;
    size_t hits_used; // How much of the caller's hit buffer the batch's earlier moves have filled.
    ab_call_context call;
} ab_move_call;

extern const ab_move_hooks ab_move_call_hooks;

// Fills `identified`. If the actor ends on ground that it slides on, this also removes the downward
// part of the move's `deflected` and `remainder`, since the ground has stopped the fall.
void ab_identify_surfaces(ab_move_call *self);

AB_INLINE const abut_surface *surface_or_none(const ab_move_call *self, int kind) {
    static const abut_surface none = {.normal = {0, 0}};
    const abut_surface *const choices[] = {&none, &self->identified[kind]};
    return choices[self->surfaces.found >> kind & 1];
}

// The initializer names every field, so that each is stored once, straight into the caller's
// result. Otherwise compilers clear or copy a struct of this size with a slow string instruction.
AB_INLINE abut_move_result build_move_result(const ab_move_call *self) {
    const ab_move *move = &self->move;
    uint32_t found = self->surfaces.found;
    return (abut_move_result){.status = move->status,
                              .stuck = move->stuck,
                              .cut_short = move->cut_short,
                              .on_ground = found & ABUT_ON_GROUND,
                              .on_ceiling = found & ABUT_ON_CEILING,
                              .on_wall = found & ABUT_ON_WALL,
                              .on_left_wall = found & ABUT_ON_LEFT_WALL,
                              .on_right_wall = found & ABUT_ON_RIGHT_WALL,
                              .at_ledge = move->at_ledge,
                              .hit_count = move->listing ? self->list.count : 0,
                              .hits_dropped = move->listing ? self->list.dropped : move->hit_count,
                              .position = move->at,
                              .deflected = move->deflected,
                              .remainder = move->remainder,
                              .ground = *surface_or_none(self, AB_GROUND),
                              .ceiling = *surface_or_none(self, AB_CEILING),
                              .wall = *surface_or_none(self, AB_WALL),
                              .left_wall = *surface_or_none(self, AB_LEFT_WALL),
                              .right_wall = *surface_or_none(self, AB_RIGHT_WALL),
                              .reserved = {0, 0, 0, 0}};
}

// An out-of-line copy of build_move_result(), which only the batch loop needs inline.
abut_move_result ab_result_of_move(const ab_move_call *self);

abut_move_result ab_failed_move(abut_status status, abut_vec at);

AB_INLINE abut_status begin_move_call(ab_move_call *self, const abut_world *world,
                                      const abut_move_desc *desc) {
    self->move.scene = &self->actor.scene;
    self->move.hooks = &ab_move_call_hooks;
    self->move.owner = self;
    self->hits_used = 0;
    return begin_call_context(&self->call, world, desc);
}

// Moves `self->actor`, which must have been begun. `index` is its place in the batch, or 0.
AB_INLINE void run_move(ab_move_call *self, duo from, duo delta, size_t index) {
    const abut_move_desc *desc = self->call.settings.desc;
    ab_move *move = &self->move;
    duo_store(&move->at, from);
    duo_store(&self->start, from);
    move->listing = desc->hits;
    move->was_on_ground =
        desc->was_on_ground && (!desc->flags || (desc->flags[index] & ABUT_ON_GROUND));
    if (AB_RARELY(move->listing)) {
        size_t room = desc->hit_capacity - self->hits_used;
        self->list = (ab_hit_list){&self->actor, desc->hits + self->hits_used,
                                   room < UINT32_MAX ? room : UINT32_MAX, .at = move->at};
    }
    ab_make_move(move, delta);
}

// Puts a failed move back at its start. For a move that succeeded, finds the surfaces that it ends
// in touch with, if anything needs them, and writes the descriptor's `flags[index]`.
AB_INLINE abut_status finish_actor_move(ab_move_call *self, duo delta, size_t index,
                                        bool has_result, bool needs_ground) {
    const ab_settings *settings = &self->call.settings;
    ab_move *move = &self->move;
    self->surfaces.found = 0;
    if (AB_RARELY(move->status != ABUT_OK)) {
        *move =
            (ab_move){move->scene, move->hooks, self, .at = self->start, .status = move->status};
    } else if ((has_result || needs_ground || settings->desc->flags) && !move->stuck &&
               !move->in_the_open) {
        ab_find_surfaces(move->scene, move->at, duo_vec(delta), &self->surfaces);
        if (has_result) {
            ab_identify_surfaces(self);
        }
    }
    self->hits_used += move->listing ? self->list.count : 0;
    if (settings->desc->flags && move->status == ABUT_OK) {
        uint32_t flags = self->surfaces.found |
                         (uint32_t)(move->at_ledge * ABUT_AT_LEDGE | move->stuck * ABUT_STUCK |
                                    move->cut_short * ABUT_CUT_SHORT);
        settings->desc->flags[index] = (uint8_t)flags;
    }
    return blame(settings, move->status, "move");
}

#endif
