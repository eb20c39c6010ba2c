// One move under way.
#ifndef ABUT_MOVER_JOURNEY_H
#define ABUT_MOVER_JOURNEY_H

#include "mover/trail.h"

typedef struct ab_journey {
    ab_mover *mover;
    ab_slider slider;
    ab_trail trail;
    double across;     // The sideways part of the move, as it was asked for or last bounced.
    double nudge_left; // Of the reach of corner correction.
    int nudges;
    uint64_t last_pushed;

    bool sticks;    // It began on ground, and may snap to it.
    bool supported; // It is known to be on ground.
    double sunk;    // How far it hangs below the last corner that it went round.
    bool landed;    // It has just run into `landing`, which is ground.
    ab_strike landing;
    int idle; // How often in a row it ran into ground and did not get on.
    uint32_t legs;
} ab_journey;

// Brings the trail up to the body.
AB_INLINE void journey_mark(ab_journey *journey) {
    ab_trail_to(&journey->trail, journey->mover->body.pose.at, 1 - journey->slider.left);
}

AB_INLINE abut_vec journey_rest(const ab_journey *journey) {
    return slider_rest(&journey->slider, journey->mover->body.pose.at);
}

AB_INLINE void journey_hit(ab_journey *journey, const ab_strike *strike, abut_response response) {
    ab_trail_hit(&journey->trail, &strike->source, strike->impact.normal, strike->point, response);
}

// Tries to push what was struck, to make room for `rest`, and lists the hit if that works.
bool ab_journey_push(ab_journey *journey, const ab_strike *strike, abut_vec rest);

// Slides through the air, or from above, until the move ends or the body has `landed`.
void ab_fly(ab_journey *journey);

// Follows the ground. Returns true if the move goes on in the air.
bool ab_walk_on(ab_journey *journey);

// Moves a mover by `delta`, from its start to what it touches at the end. `hits` may be null.
void ab_make_move(ab_mover *mover, abut_vec delta, abut_move_hit *hits, size_t hit_capacity,
                  abut_move_result *result);

#endif
