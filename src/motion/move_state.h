// The state of a move in progress, which the air move (slide_and_bounce.h) and the ground move
// (ground_move.h) share.
//
// A move has one unit of time. `deflected` acts as its velocity, which each hit may change, and
// `time_left` counts down from 1 to 0.
#ifndef ABUT_MOTION_MOVE_STATE_H
#define ABUT_MOTION_MOVE_STATE_H

#include "motion/scene/scene.h"

// A move is cut short after this many deflections.
enum { AB_MAX_MOVE_HITS = 256 };

// Callbacks to the code that started the move.
typedef struct ab_move_hooks {
    // The response to a solid: slide, stop, bounce or push. It is called only if the descriptor
    // gives some categories a response of their own.
    abut_response (*respond)(void *owner, const ab_source *source);
    // Tries to push the body that was hit at `at`, to make room for the displacement `rest`.
    // Returns whether that body moved.
    bool (*push)(void *owner, const ab_move_contact *contact, abut_vec at, abut_vec rest);
    // Reports that the body has moved in a straight line to `at`. Called only with `listing`.
    void (*pass)(void *owner, abut_vec at, double time);
    // Reports a hit at the position that `pass` last gave. Called only with `listing`.
    void (*hit)(void *owner, const ab_move_contact *contact, abut_response response);
} ab_move_hooks;

typedef struct ab_move {
    // The caller of ab_make_move() fills the fields from here to `at`.
    ab_scene *scene;
    const ab_move_hooks *hooks;
    void *owner;
    bool listing; // Whether to report the path and the hits through the hooks.
    bool was_on_ground;
    abut_vec at; // The body's position, which the move updates.

    // The results. Those with a namesake in abut_move_result mean the same as there.
    abut_status status;
    bool stuck, cut_short, at_ledge;
    bool met_wall;    // A wall stopped or reversed the ground move.
    bool in_the_open; // No obstacle was near the move, so the body has no contacts.
    uint32_t hit_count;
    abut_vec deflected; // The whole displacement, after the slides and bounces so far.
    abut_vec remainder;

    double time_left; // The fraction of the move's time that remains.
    // The direction that the move is meant to take. A slide that would lead against it ends the
    // move.
    abut_vec intent;
    // `undeflected` is the original displacement on each axis that no hit has changed, and zero on
    // the others. On an unchanged axis the body ends exactly at `goal`, so that rounding does not
    // add up over the segments of the path.
    abut_vec undeflected, goal;
    double across; // The move's part along `side`, as it was requested or last bounced.
    // The largest downward part that the move had on hitting a steep slope.
    double steep_fall;
    double nudge_left;              // How much of the descriptor's `nudge` is still unused.
    uint32_t deflections, segments; // Counted only to cut short a move that would never end.
    uint64_t last_pushed;           // The body that the move last tried to push, or 0.
    bool snaps;            // The body began on ground, so it follows drops of up to `snap`.
    bool on_ground;        // The body is known to be on ground.
    abut_vec landed_at;    // Where the air move last handed over to the ground move.
    abut_vec ground_point; // The point of the ground that the body last stood on.
} ab_move;

// Selects `a` on each axis where `picks` is not zero, and `b` on each where it is.
AB_INLINE duo where_not_zero(duo picks, duo a, duo b) {
    return duo_if_above(duo_abs(picks), duo_all(0), a, b);
}

// Changes the move's displacement, and notes which axes that has changed.
AB_INLINE void move_deflect(ab_move *move, abut_vec deflected) {
    duo turned = duo_from(deflected), undeflected = duo_load(&move->undeflected);
    duo_store(&move->deflected, turned);
    duo_store(&move->undeflected,
              where_not_zero(duo_sub(turned, undeflected), duo_all(0), undeflected));
}

// Deflects the move, and makes the new direction its intent.
AB_INLINE void move_redirect(ab_move *move, abut_vec deflected) {
    move_deflect(move, deflected);
    move->intent = move->deflected;
}

// The displacement that the body has still to make.
AB_INLINE abut_vec move_remaining(const ab_move *move) {
    duo rest = duo_scale(duo_load(&move->deflected), move->time_left);
    duo to_goal = duo_sub(duo_load(&move->goal), duo_load(&move->at));
    return duo_vec(
        move->time_left == 1 ? rest : where_not_zero(duo_load(&move->undeflected), to_goal, rest));
}

// Reports the body's position and the time to the move's owner, if the owner lists hits.
AB_INLINE void move_report_path(const ab_move *move) {
    if (AB_RARELY(move->listing)) {
        move->hooks->pass(move->owner, move->at, 1 - move->time_left);
    }
}

// Ends a move whose last sweep reached `at` without a hit. On an axis that was never deflected, the
// body is put exactly at the goal.
AB_INLINE void move_arrive(ab_move *move, abut_vec at) {
    duo_store(&move->at,
              where_not_zero(duo_load(&move->undeflected), duo_load(&move->goal), duo_from(at)));
    move->time_left = 0;
}

AB_INLINE void move_report_hit(ab_move *move, const ab_move_contact *contact,
                               abut_response response) {
    move->hit_count++;
    if (AB_RARELY(move->listing)) {
        move->hooks->hit(move->owner, contact, response);
    }
}

AB_INLINE abut_response response_to(const ab_move *move, const ab_source *source) {
    const abut_move_desc *desc = move->scene->settings->desc;
    return named_responses(desc) ? move->hooks->respond(move->owner, source) : desc->response;
}

// Whether a response ends in a slide. ABUT_PUSH does when the other body cannot be pushed.
AB_INLINE bool slides_on(abut_response response) {
    return response == ABUT_SLIDE || response == ABUT_PUSH;
}

#endif
