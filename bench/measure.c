// The contenders take turns, a round each. Each keeps its best round, and a peer's answers are
// compared with Abut's after every round.
#include "measure.h"

#include "contenders/abut.h"

#include <math.h>
#include <string.h>
#include <time.h>

// The state of one contender. Each has its own copy of the scene, so that it can take a round's
// steps in a row, with its data in the cache as in a game.
typedef struct runner {
    const job_impl *impl; // Null if the contender takes no part.
    scene data;
    void *state;
    answers found;
    answers
        unconverted;  // The answers that were last converted to lengths, before their conversion.
    answers *by_step; // The answers of each step of the latest round.
    bool disagreed, dropped;
} runner;

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double seconds_now(void) { return seconds_on(CLOCK_THREAD_CPUTIME_ID); }

double wall_seconds_now(void) { return seconds_on(CLOCK_MONOTONIC); }

void keep_best(double *best, double time, size_t round) {
    *best = round <= 1 ? time : fmin(*best, time);
}

static runner start_runner(const contender *library, const workload *work) {
    runner self = {0};
    if (library && library->jobs[work->task].run) {
        self.impl = &library->jobs[work->task];
        self.data = work->make_scene(work->size);
        self.state = self.impl->prepare(&self.data);
        self.by_step = allocate(work->steps, sizeof(answers));
    }
    return self;
}

typedef struct runner_set {
    runner *runners;
    const workload *work;
} runner_set;

// The last contenders in the list are the slowest to set up, so they start first.
static void start_one(void *data, uint32_t index) {
    const runner_set *all = data;
    size_t place = CONTENDER_COUNT - 1 - index;
    all->runners[place] = start_runner(contenders[place].library, all->work);
}

// Setting up is not timed, so it uses two threads. The second thread ends before any timing starts.
static void start_runners(runner *runners, const workload *work) {
    abut_error error;
    abut_tasks tasks;
    require(abut_tasks_create(&tasks, 2, NULL, &error) == ABUT_OK, error.message);
    tasks.run(tasks.context, start_one, &(runner_set){runners, work}, CONTENDER_COUNT);
    abut_tasks_destroy(&tasks);
}

static void stop_runner(runner *self, const workload *work) {
    if (!self->impl) {
        return;
    }
    self->impl->release(self->state);
    scene_release(&self->data);
    for (size_t step = 0; step < work->steps; step++) {
        free(self->by_step[step].items);
    }
    free(self->by_step);
    free(self->found.items);
    free(self->unconverted.items);
}

static void copy_answers(answers *to, const answers *from) {
    to->items = reserve(to->items, &to->capacity, from->count, sizeof(answer));
    to->count = from->count;
    if (from->count > 0) {
        memcpy(to->items, from->items, from->count * sizeof(answer));
    }
}

static bool same_answers(const answers *a, const answers *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = a->items[i].a == b->items[i].a && a->items[i].b == b->items[i].b &&
               a->items[i].depth == b->items[i].depth;
    }
    return same;
}

// Stores a step's answers in `record`, converted to lengths if the workload needs that. Converting
// is slow, and a scene that stands still gets the same answers in every round, so `record` is left
// alone if the answers have not changed.
static void record_step(runner *self, const workload *work, answers *record) {
    if (work->as_length && work->steps == 1 && !self->data.velocities) {
        if (same_answers(&self->found, &self->unconverted)) {
            return;
        }
        copy_answers(&self->unconverted, &self->found);
    }
    for (size_t i = 0; work->as_length && i < self->found.count; i++) {
        self->found.items[i].depth = work->as_length(&self->data, self->found.items[i]);
    }
    copy_answers(record, &self->found);
}

// Returns the round's time in the workload's unit.
static double run_round(runner *self, const workload *work) {
    double seconds = 0;
    for (size_t step = 0; step < work->steps; step++) {
        scene_advance(&self->data);
        self->found.count = 0;
        double start = seconds_now();
        self->impl->run(self->state, &self->data, &self->found);
        seconds += seconds_now() - start;
        if (self->impl->collect) {
            self->impl->collect(self->state, &self->found);
        }
        record_step(self, work, &self->by_step[step]);
    }
    for (size_t step = 0; step < work->steps; step++) {
        answers_sort(&self->by_step[step]);
    }
    seconds /= (double)work->steps;
    return work->unit == MS_A_STEP ? seconds * 1e3 : seconds * 1e9 / (double)work->size;
}

static bool round_agrees(const runner *abut, const runner *peer, const contender_entry *who,
                         const workload *work, size_t round) {
    double slop =
        who->library->slop +
        (work->task == JOB_CAST || work->task == JOB_TURNING_CAST ? who->library->cast_skin : 0);
    for (size_t step = 0; step < work->steps; step++) {
        difference first;
        if (!answers_agree(&abut->by_step[step], &peer->by_step[step], slop, &first)) {
            fprintf(stderr,
                    "abut-bench: %s, step %zu: bodies %u and %u measure %g in abut, "
                    "but %g in %s\n",
                    work->name, round * work->steps + step + 1, first.a, first.b, first.ours,
                    first.theirs, who->name);
            return false;
        }
    }
    return true;
}

static size_t mean_hits(const runner *self, const workload *work) {
    double mean = 0;
    for (size_t step = 0; step < work->steps; step++) {
        mean += (double)self->by_step[step].count / (double)work->steps;
    }
    return (size_t)mean;
}

// Stops running a peer that is slow and far behind another peer. It cannot be the fastest peer, and
// its long rounds would fill most of the run.
static void drop_slow_peers(runner *runners, const result *outcome) {
    const double far_behind = 1.5, long_round_seconds = 0.2;
    const workload *work = outcome->work;
    double to_seconds =
        (double)work->steps * (work->unit == MS_A_STEP ? 1e-3 : 1e-9 * (double)work->size);
    for (size_t i = 1; i < LIBRARY_COUNT; i++) {
        double time = outcome->times[i];
        runners[i].dropped |=
            time > far_behind * fastest_peer(outcome) && time * to_seconds > long_round_seconds;
    }
}

double fastest_peer(const result *outcome) {
    double fastest = NAN;
    for (size_t i = 1; i < LIBRARY_COUNT; i++) {
        fastest = outcome->times[i] > 0 ? fmin(fastest, outcome->times[i]) : fastest;
    }
    return fastest;
}

result measure(const workload *work, size_t rounds, bool quick) {
    result outcome = {.work = work, .agree = true};
    runner runners[CONTENDER_COUNT] = {0};
    start_runners(runners, work);
    if (!runners[0].impl) {
        fprintf(stderr, "abut-bench: %s: abut has no route for this workload\n", work->name);
        exit(EXIT_FAILURE);
    }
    for (size_t round = 0; round <= rounds; round++) {
        for (size_t i = 0; i < CONTENDER_COUNT; i++) {
            runner *self = &runners[i];
            if (!self->impl || self->dropped) {
                continue;
            }
            keep_best(&outcome.times[i], run_round(self, work), round);
            if (i > 0 && !self->disagreed &&
                !round_agrees(runners, self, &contenders[i], work, round)) {
                self->disagreed = true;
                outcome.agree = false;
            }
        }
        if (quick) {
            drop_slow_peers(runners, &outcome);
        }
    }
    outcome.hits = mean_hits(&runners[0], work);
    for (size_t i = 0; i < CONTENDER_COUNT; i++) {
        stop_runner(&runners[i], work);
    }
    return outcome;
}
