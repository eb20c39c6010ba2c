// Moving riders with what they stand on.
#ifndef ABUT_ACTORS_PLATFORMS_CARRY_RIDERS_H
#define ABUT_ACTORS_PLATFORMS_CARRY_RIDERS_H

#include "actors/actor.h"

// The part of `rest` that a rider is still due, of a way of `way`. A push that took it farther than
// that, or the other way, is not undone.
abut_vec ab_owed_of(const ab_settings *settings, const ab_moved_body *rider, abut_vec way,
                    abut_vec rest);

// What is left of a rider's way, if its seat has gone by `way`.
abut_vec ab_owed(const ab_actor *mover, const ab_moved_body *rider, abut_vec way);

// How far a rider's seat has gone.
abut_vec ab_seat_way(const ab_actor *mover, const ab_moved_body *rider);

// Moves a body as far as walls let it.
void ab_carry(ab_actor *mover, const ab_moved_body *body, abut_vec way);

// Gives each rider that has been found what it is owed, as far as walls let it.
void ab_carry_riders(ab_actor *platform);

// After pushes: sets the pushed bodies back on their ground, and has riders catch up with their
// decks. A platform's own riders have been carried already, and pinned bodies stay.
void ab_follow(ab_actor *mover);

#endif
