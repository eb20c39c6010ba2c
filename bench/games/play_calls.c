// Times a stage's moves or queries on each contender in turn, and checks the last round's answers.
#include "checks.h"
#include "games.h"
#include "measure.h"

// Reading the clock costs as much as several plain moves, so frames are timed one by one only where
// something must happen between them.
static double time_round(const game_route *way, void *state, const game *work, const stage *data,
                         game_output *out) {
    bool by_frame = way->begin_frame && data->traits & CRATES;
    size_t calls = by_frame ? CHARACTERS : data->call_count;
    double seconds = 0;
    out->bodies.count = 0;
    for (size_t first = 0; first < data->call_count; first += calls) {
        if (way->begin_frame) {
            way->begin_frame(state, data, first);
        }
        double start = seconds_now();
        way->run(state, data, first, first + calls, out);
        seconds += seconds_now() - start;
    }
    return work->unit == MS_A_STEP ? seconds * 1e3 : seconds * 1e9 / (double)data->call_count;
}

// What is wrong with one contender's answers, or null.
static const char *fault_of(game_job task, const stage *data, const game_output *outs, size_t who) {
    if (task == GAME_MOVE) {
        return who == PLAYER_ABUT ? fault_in_moves(data, &outs[who])
                                  : fault_in_travel(data, &outs[who], &outs[PLAYER_ABUT]);
    }
    return task == GAME_AREA ? fault_in_areas(data, &outs[who])
                             : fault_in_casts(data, &outs[who], task == GAME_CAST);
}

static double hits_of(game_job task, const stage *data, const game_output *out) {
    if (task == GAME_MOVE) {
        return share_in_contact(data, out);
    }
    size_t hits = out->bodies.count;
    for (size_t i = 0; task != GAME_AREA && i < data->call_count; i++) {
        hits += out->shares[i] < 1;
    }
    return (double)hits / (double)data->call_count;
}

void play_calls(game_result *outcome, const stage *data, size_t rounds) {
    const game *work = outcome->work;
    const game_route *ways[PLAYERS];
    void *states[PLAYERS];
    game_output outs[PLAYERS];
    for (size_t i = 0; i < PLAYERS; i++) {
        ways[i] = players[i].routes[work->task];
        states[i] = ways[i] ? ways[i]->prepare(data) : NULL;
        outs[i] = game_output_create(data);
    }
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t i = 0; i < PLAYERS; i++) {
            if (ways[i]) {
                keep_best(&outcome->times[i], time_round(ways[i], states[i], work, data, &outs[i]),
                          round);
            }
        }
    }
    outcome->hits = hits_of(work->task, data, &outs[PLAYER_ABUT]);
    outcome->agree = true;
    for (size_t i = 0; i < PLAYERS; i++) {
        if (ways[i]) {
            outcome->agree &=
                passes(work->name, players[i].name, fault_of(work->task, data, outs, i));
            ways[i]->release(states[i]);
        }
    }
    for (size_t i = 0; i < PLAYERS; i++) {
        game_output_release(&outs[i]);
    }
}
