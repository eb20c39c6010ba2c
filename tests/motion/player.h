// A character that is played with the frame loop of docs/moving.md.
#ifndef ABUT_TESTS_MOTION_PLAYER_H
#define ABUT_TESTS_MOTION_PLAYER_H

#include "motion/stage.h"

// In pixels a frame, each frame.
#define GRAVITY 0.25

#define DEGREE 0.017453292519943295

typedef enum figure { BOX, BALL, PILL, ROUNDED_BOX, FIGURES } figure;

#define FOR_BOTH_WAYS(way) for (int(way) = -1; (way) <= 1; (way) += 2)
#define FOR_EACH_FIGURE(kind) for (figure(kind) = BOX; (kind) < FIGURES; (kind)++)
#define FOR_EACH(value, array)                                                                     \
    for (const double *(value) = (array); (value) < (array) + COUNT(array); (value)++)

// The shape that fills these bounds, placed by the middle of its feet. A ball is as tall as wide.
abut_shape figure_shape(figure kind, double width, double height);

// A figure 12 wide. The pill is 24 tall, and the boxes are 16.
static inline abut_shape usual_shape(figure kind) {
    return figure_shape(kind, 12, kind == PILL ? 24 : 16);
}

// Speeds are distances a frame.
typedef struct player {
    const abut_map *map;
    abut_shape shape;
    abut_move_desc desc;
    double gravity;
    abut_vec at;
    double fall;
    abut_vec from, delta, owed; // The last move's start, displacement and remainder.
    abut_move_result moved;     // Its result.
} player;

player new_player(const abut_map *map, abut_shape shape, abut_vec at, abut_move_desc desc);

// One frame. A `jump` above zero is the speed at which it leaves the ground, if it is on some.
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
