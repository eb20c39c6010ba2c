// A platformer character, which tests play frame by frame with the game loop of
// docs/guides/moving.md.
#ifndef ABUT_TESTS_MOTION_PLAYER_H
#define ABUT_TESTS_MOTION_PLAYER_H

#include "motion/stage.h"

// In pixels per frame squared.
#define GRAVITY 0.25

#define DEGREE 0.017453292519943295

// The shapes that a character is tested with.
typedef enum figure { BOX, BALL, PILL, ROUNDED_BOX, FIGURES } figure;

// Loops with `way` as -1 and then 1, to test a scene both leftwards and rightwards.
#define FOR_BOTH_WAYS(way) for (int(way) = -1; (way) <= 1; (way) += 2)
#define FOR_EACH_FIGURE(kind) for (figure(kind) = BOX; (kind) < FIGURES; (kind)++)
#define FOR_EACH(value, array)                                                                     \
    for (const double *(value) = (array); (value) < (array) + COUNT(array); (value)++)

// A figure of this size, with its origin at the middle of its feet. A ball ignores `height`.
abut_shape figure_shape(figure kind, double width, double height);

// A figure that is 12 wide. The pill is 24 tall, and the boxes are 16 tall.
static inline abut_shape usual_shape(figure kind) {
    return figure_shape(kind, 12, kind == PILL ? 24 : 16);
}

// Speeds are in distance per frame.
typedef struct player {
    const abut_map *map;
    abut_shape shape;
    abut_move_desc desc;
    double gravity;
    abut_vec at;
    double fall; // The downward speed.
    // The last move's start, displacement and incoming remainder.
    abut_vec from, delta, owed;
    abut_move_result moved; // The last move's result.
} player;

player new_player(const abut_map *map, abut_shape shape, abut_vec at, abut_move_desc desc);

// Plays one frame at the sideways speed `run`. If `jump` is above zero and the player is on ground,
// the player jumps at that speed.
void play_frame(player *hero, double run, double jump);

// Plays frames with no jump, and returns how many of them ended off the ground.
int play_frames(player *hero, double run, int frames);

// Prints the last move in full, so that it can be replayed.
void print_last_move(const player *hero);

// As assert_true(), but a failure prints the last move too.
#define assert_player(hero, condition)                                                             \
    check_player((hero), (condition), #condition, __FILE__, __LINE__)
void check_player(const player *hero, bool holds, const char *what, const char *file, int line);

// A result's flags as abut_move_flag bits.
unsigned flags_of(const abut_move_result *moved);

#endif
