// Plays an example by a script of key presses, which needs no window.
#ifndef ABUT_EXAMPLES_REPLAY_H
#define ABUT_EXAMPLES_REPLAY_H

#include "host.h"

// A cue is one line of a script: it holds some keys until a condition is met. Set exactly one of
// the conditions `steps`, `clock`, `x`, `y` and `event`.
typedef struct cue {
    unsigned hold;
    int steps;         // The cue has lasted this many steps.
    int clock;         // The game is this many steps old.
    double x, y;       // The hero has reached this x, or this y.
    const char *event; // The game has announced this.
    bool hop;          // The cue also presses ACTION whenever another body is just ahead.
} cue;

typedef struct replay_script {
    const example *game;
    const cue *cues;
    size_t cue_count;
    const char *const *goals; // The events that must happen, ending in null.
} replay_script;

enum { SCRIPT_COUNT = 6 };
extern const replay_script scripts[SCRIPT_COUNT];

// Returns the script of the example with this name. If there is none, it prints a message and
// returns null.
const replay_script *find_script(const char *name);

// A game in play, by hand or by its script.
typedef struct playthrough {
    const replay_script *script;
    running_game running;
    unsigned held;
    int clock;
    size_t cue;    // The index of the current cue. It is `cue_count` once the script is over.
    int cue_clock; // The `clock` when the current cue began.
    abut_vec from; // The hero's position when the current cue began.
} playthrough;

playthrough start_playthrough(const replay_script *script);
void step_by_hand(playthrough *self, unsigned held);
void step_by_script(playthrough *self);

// What the game announced last, or "".
const char *last_event(void);

typedef struct outcome {
    bool passed;
    int steps;
    uint64_t hash; // Combines the world's hash after every step.
} outcome;

// Plays a whole script. It passes if the game reaches every goal and no body is ever in a wall.
// Otherwise the reason is printed.
outcome replay(const replay_script *script);

#endif
