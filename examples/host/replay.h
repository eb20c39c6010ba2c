// Playing an example by a script, with no window.
#ifndef ABUT_EXAMPLES_REPLAY_H
#define ABUT_EXAMPLES_REPLAY_H

#include "host.h"

// Holds some keys until its one condition is met.
typedef struct cue {
    unsigned hold;
    int steps;         // This many steps have passed.
    int clock;         // The game is this many steps old.
    double x, y;       // The hero has reached this line.
    const char *event; // The game has announced this.
    bool hop;          // Meanwhile it presses ACTION when another body is just ahead.
} cue;

typedef struct script {
    const example *game;
    const cue *cues;
    size_t cue_count;
    const char *const *goals; // The events that must happen, ending in null.
} script;

enum { SCRIPT_COUNT = 4 };
extern const script scripts[SCRIPT_COUNT];

// The script of the example with this name, or null after a message.
const script *find_script(const char *name);

// A game in play, by hand or by its script.
typedef struct playing {
    const script *plan;
    stage on;
    unsigned held;
    int clock;
    size_t cue;    // Reaches `cue_count` when the script is over.
    int cue_clock; // When that cue began,
    abut_vec from; // and where.
} playing;

playing start_run(const script *plan);
void step_by_hand(playing *self, unsigned held);
void step_by_script(playing *self);

// What the game announced last, or "".
const char *last_event(void);

typedef struct outcome {
    bool passed;
    int steps;
    uint64_t hash; // Of the world after every step.
} outcome;

// It passes if the game reaches every goal and no body is ever in a wall. Else it says why not.
outcome replay(const script *plan);

#endif
