// Times a scene's moves or queries on each contender in turn, and checks the last round's answers.
#include "answer_checks.h"
#include "games.h"
#include "measure.h"

// Reading the clock costs as much as several plain moves, so frames are timed one by one only where
// something must happen between them.
static double time_round(const game_impl *impl, void *state, const game *work,
                         const game_scene *data, game_output *out) {
    bool by_frame = impl->begin_frame && data->traits & CRATES;
    size_t calls = by_frame ? CHARACTERS : data->call_count;
    double seconds = 0;
    out->bodies.count = 0;
    for (size_t first = 0; first < data->call_count; first += calls) {
        if (impl->begin_frame) {
            impl->begin_frame(state, data, first);
        }
        double start = seconds_now();
        impl->run(state, data, first, first + calls, out);
        seconds += seconds_now() - start;
    }
    return work->unit == MS_A_STEP ? seconds * 1e3 : seconds * 1e9 / (double)data->call_count;
}

// What is wrong with one contender's answers, or null.
static const char *fault_of(game_job task, const game_scene *data, const game_output *outs,
                            size_t who) {
    if (task == GAME_MOVE) {
        return who == PLAYER_ABUT ? fault_in_moves(data, &outs[who])
                                  : fault_in_travel(data, &outs[who], &outs[PLAYER_ABUT]);
    }
    return task == GAME_AREA ? fault_in_areas(data, &outs[who])
                             : fault_in_casts(data, &outs[who], task == GAME_CAST);
}

static double hits_of(game_job task, const game_scene *data, const game_output *out) {
    if (task == GAME_MOVE) {
        return fraction_in_contact(data, out);
    }
    size_t hits = out->bodies.count;
    for (size_t i = 0; task != GAME_AREA && i < data->call_count; i++) {
        hits += out->fractions[i] < 1;
    }
    return (double)hits / (double)data->call_count;
}

void play_calls(game_result *outcome, const game_scene *data, size_t rounds) {
    const game *work = outcome->work;
    const game_impl *impls[PLAYERS];
    void *states[PLAYERS];
    game_output outs[PLAYERS];
    for (size_t i = 0; i < PLAYERS; i++) {
        impls[i] = players[i].jobs[work->task];
        states[i] = impls[i] ? impls[i]->prepare(data) : NULL;
        outs[i] = game_output_create(data);
    }
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t i = 0; i < PLAYERS; i++) {
            if (impls[i]) {
                keep_best(&outcome->times[i], time_round(impls[i], states[i], work, data, &outs[i]),
                          round);
            }
        }
    }
    outcome->hits = hits_of(work->task, data, &outs[PLAYER_ABUT]);
    outcome->agree = true;
    for (size_t i = 0; i < PLAYERS; i++) {
        if (impls[i]) {
            outcome->agree &=
                passes(work->name, players[i].name, fault_of(work->task, data, outs, i));
            impls[i]->release(states[i]);
        }
    }
    for (size_t i = 0; i < PLAYERS; i++) {
        game_output_release(&outs[i]);
    }
}
