// One move of a shape through a scene, from its start to what it touches at the end.
#ifndef ABUT_MOTION_MOVE_H
#define ABUT_MOTION_MOVE_H

#include "motion/sweep.h"

// A body is turned by no more things than this in one move.
enum { AB_MAX_MOVE_HITS = 256 };

// What a move asks of its owner, and tells it.
typedef struct ab_move_hooks {
    // Slide, stop, bounce or push. It is asked only if the descriptor names categories.
    abut_response (*respond)(void *owner, const ab_source *source);
    // Tries to push what the body has met at `at`, to make room for `rest`. True if that moved.
    bool (*push)(void *owner, const ab_touch *touch, abut_vec at, abut_vec rest);
    // The path has gone on in a straight line. This and the next need ab_move::listing.
    void (*pass)(void *owner, abut_vec at, double time);
    void (*hit)(void *owner, const ab_touch *touch, abut_response response);
} ab_move_hooks;

typedef struct ab_move {
    // The caller of ab_make_move() fills these.
    ab_scene *scene;
    const ab_move_hooks *hooks;
    void *owner;
    bool listing;
    bool was_on_ground;
    abut_vec at;

    // What comes of it, besides `at`.
    abut_status status;
    bool stuck, cut_short, at_ledge;
    bool met_wall;    // Something has stopped or turned its walk.
    bool in_the_open; // Nothing was near, so it touches nothing.
    uint32_t hit_count;
    abut_vec deflected; // All of the move, after the slides and bounces so far.
    abut_vec remainder;

    double left;   // The share of its time.
    abut_vec wish; // No slide leads against this.
    // On an axis where nothing has turned the move, `straight` is not zero, and the body ends
    // exactly at `goal`, however many segments it takes.
    abut_vec straight, goal;
    double across;     // The sideways part of the move, as it was asked for or last bounced.
    double steep_fall; // The fall that it had when it began to slide down a steep slope.
    double nudge_left; // Of the reach of corner correction.
    uint32_t turns, segments;
    uint64_t last_pushed;
    bool snaps;     // It began on ground, and follows it down drops.
    bool supported; // It is known to be on ground.
    abut_vec landed_at;
    abut_vec footing; // The point of the ground that it last stood on.
} ab_move;

// Frees the body if it starts in a solid, and moves it. It ends free, unless it is stuck.
void ab_make_move(ab_move *move, duo delta);

// Whether a move that has nothing near it just adds its delta to its position.
AB_INLINE bool is_plain_in_the_open(const abut_move_desc *desc, bool was_on_ground) {
    return !desc->hits && !was_on_ground && desc->pixel == 0;
}

// As ab_make_move() with no hooks, for a scene with the default settings. Returns where the body
// ends.
abut_vec ab_slide(ab_scene *scene, abut_vec from, abut_vec delta);

// The rest is for the parts of a move.

// Slides through the air, or from above. Returns true if the body lands with some of the move left.
bool ab_air_move(ab_move *move);

// Follows the ground, from the start of the move or from where the body has landed. Returns true if
// the move goes on in the air.
bool ab_ground_move(ab_move *move, bool has_landed);

// Mirrors the move in a surface, less what the descriptor says is lost. Returns whether that
// leaves the surface.
bool ab_bounce(ab_move *move, abut_vec normal);

// How far down `snap` still reaches. A body that hangs below its last footing has used some of it.
double ab_snap_left(const ab_move *move);

// `a` on each axis where `picks` is not zero, and `b` on the other.
AB_INLINE duo where_not_zero(duo picks, duo a, duo b) {
    return duo_if_above(duo_abs(picks), duo_all(0), a, b);
}

AB_INLINE void move_turn(ab_move *move, abut_vec deflected) {
    duo turned = duo_from(deflected), straight = duo_load(&move->straight);
    duo_store(&move->deflected, turned);
    duo_store(&move->straight, where_not_zero(duo_sub(turned, straight), duo_all(0), straight));
}

// Turns the move, and makes that what it wishes for.
AB_INLINE void move_aim(ab_move *move, abut_vec deflected) {
    move_turn(move, deflected);
    move->wish = move->deflected;
}

AB_INLINE abut_vec move_rest(const ab_move *move) {
    duo rest = duo_scale(duo_load(&move->deflected), move->left);
    duo to_goal = duo_sub(duo_load(&move->goal), duo_load(&move->at));
    return duo_vec(move->left == 1 ? rest
                                   : where_not_zero(duo_load(&move->straight), to_goal, rest));
}

// Tells the owner how far the path has got.
AB_INLINE void move_pass(const ab_move *move) {
    if (AB_RARELY(move->listing)) {
        move->hooks->pass(move->owner, move->at, 1 - move->left);
    }
}

// The body has made all that was left of the move, and is at `at` but for rounding.
AB_INLINE void move_arrive(ab_move *move, abut_vec at) {
    duo_store(&move->at,
              where_not_zero(duo_load(&move->straight), duo_load(&move->goal), duo_from(at)));
    move->left = 0;
}

AB_INLINE void move_hit(ab_move *move, const ab_touch *touch, abut_response response) {
    move->hit_count++;
    if (AB_RARELY(move->listing)) {
        move->hooks->hit(move->owner, touch, response);
    }
}

AB_INLINE abut_response response_to(const ab_move *move, const ab_source *source) {
    const abut_move_desc *desc = move->scene->settings->desc;
    return named_responses(desc) ? move->hooks->respond(move->owner, source) : desc->response;
}

AB_INLINE bool slides_on(abut_response response) {
    return response == ABUT_SLIDE || response == ABUT_PUSH;
}

// Tries to push what was met, and lists the hit if that works. `touch` must be a copy, since the
// push uses the scene's cache.
bool ab_try_push(ab_move *move, const ab_touch *touch, abut_vec rest);

#endif
