// Plays a horde that chases the middle of the map. Each contender goes on from its own positions.
#include "answer_checks.h"
#include "games.h"
#include "measure.h"

#include <string.h>

enum {
    FRAMES_A_SECOND = 60,
    LOOSE_FROM = 20,  // A loose horde is timed from this frame on.
    LOOSE_ROUND = 10, // The frames in a loose horde's round.
    // A packed horde is timed from this frame on, when all of it presses on its middle.
    PACKED_FROM = 240,
    PACKED_ROUND = 5
};

typedef struct horde {
    const game_impl *impl;
    void *state;
    game_output out;
    abut_vec *before, *earlier; // The positions one and two frames ago.
    size_t frame;
} horde;

static horde start_horde(const game_impl *impl, const game_scene *data) {
    horde self = {impl,
                  impl->prepare(data),
                  game_output_create(data),
                  allocate(data->body_count, sizeof(abut_vec)),
                  allocate(data->body_count, sizeof(abut_vec)),
                  0};
    memcpy(self.out.positions, data->positions, data->body_count * sizeof(abut_vec));
    return self;
}

static void stop_horde(horde *self) {
    self->impl->release(self->state);
    game_output_release(&self->out);
    free(self->before);
    free(self->earlier);
}

static void steer(horde *self, const game_scene *data) {
    for (size_t i = 0; i < data->body_count; i++) {
        abut_vec at = self->out.positions[i];
        self->out.steps[i] = horde_step(data, at);
        self->earlier[i] = self->before[i];
        self->before[i] = at;
    }
}

static quality quality_now(const horde *self, const game_scene *data) {
    return quality_of(data, self->earlier, self->before, self->out.positions);
}

// Plays on to frame `end`, and returns the milliseconds that the contender took.
static double play_until(horde *self, size_t end, const game_scene *data, game_result *outcome,
                         size_t who) {
    double seconds = 0;
    while (self->frame < end) {
        steer(self, data);
        double start = seconds_now();
        self->impl->run(self->state, data, 0, data->body_count, &self->out);
        seconds += seconds_now() - start;
        self->frame++;
        for (size_t i = 0; outcome->work->graded && i < GRADINGS; i++) {
            if (self->frame == grading_seconds[i] * FRAMES_A_SECOND) {
                outcome->grades[i][who] = quality_now(self, data);
            }
        }
    }
    return seconds * 1e3;
}

// A loose horde would pack as the rounds went by, so each of its rounds starts afresh.
static double time_round(horde *self, const game_scene *data, game_result *outcome, size_t who) {
    bool packed = data->traits & PACKED;
    if (!packed && self->frame > 0) {
        const game_impl *impl = self->impl;
        stop_horde(self);
        *self = start_horde(impl, data);
    }
    size_t frames = packed ? PACKED_ROUND : LOOSE_ROUND;
    play_until(self, packed ? PACKED_FROM : LOOSE_FROM, data, outcome, who);
    return play_until(self, self->frame + frames, data, outcome, who) / (double)frames;
}

static void finish(horde *self, const game_scene *data, game_result *outcome, size_t who) {
    const game *work = outcome->work;
    if (who == PLAYER_ABUT) {
        outcome->hits = (double)quality_now(self, data).overlaps / (double)data->body_count;
    }
    if (work->graded) {
        play_until(self, grading_seconds[GRADINGS - 1] * FRAMES_A_SECOND, data, outcome, who);
    }
    outcome->agree &= passes(work->name, players[who].name,
                             fault_in_horde(data, self->out.positions, who == PLAYER_ABUT));
    stop_horde(self);
}

void play_horde(game_result *outcome, const game_scene *data, size_t rounds) {
    horde hordes[PLAYERS] = {0};
    for (size_t i = 0; i < PLAYERS; i++) {
        if (players[i].jobs[GAME_HORDE]) {
            hordes[i] = start_horde(players[i].jobs[GAME_HORDE], data);
        }
    }
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t i = 0; i < PLAYERS; i++) {
            if (hordes[i].impl) {
                keep_best(&outcome->times[i], time_round(&hordes[i], data, outcome, i), round);
            }
        }
    }
    outcome->agree = true;
    for (size_t i = 0; i < PLAYERS; i++) {
        if (hordes[i].impl) {
            finish(&hordes[i], data, outcome, i);
        }
    }
}
