// The scaling experiment: a step's time against the number of bodies, for each of Abut's broad
// phases and each peer.
#include "contenders/abut.h"
#include "experiments.h"
#include "measure.h"

#include <math.h>

static const size_t COUNTS[] = {100, 300, 1000, 3000, 10000, 30000, 100000, 300000, 1000000};

static const struct {
    const char *title;
    abut_broad_kind kind;
} KINDS[] = {{"Abut", ABUT_BROAD_AUTO},
             {"Abut's grid", ABUT_BROAD_GRID},
             {"Abut's tree", ABUT_BROAD_TREE},
             {"Brute force", ABUT_BROAD_BRUTE_FORCE}};

enum {
    SIZES = sizeof COUNTS / sizeof *COUNTS,
    SMALL_SIZES = 3,
    KIND_COUNT = sizeof KINDS / sizeof *KINDS,
    CURVES = KIND_COUNT + LIBRARY_COUNT - 1, // Abut's broad phases, and then the peers.
    WARM_STEPS = 2,
    // A peer's fat bounds last about 20 steps, so its round must be longer than that to include
    // their renewal. Abut keeps no fat bounds in this scene, so its slow points take fewer steps.
    ROUND_STEPS = 25,
    SLOW_ABUT_STEPS = 5
};

static const double FRAME_MS = 1000.0 / 60, SLOWEST_MS = 500, SECONDS_A_ROUND = 0.015;

// Milliseconds a step, for each count. NaN where it was not measured.
typedef double curve[SIZES];

static const contender_entry *contender_of(size_t index) {
    return &contenders[index < KIND_COUNT ? 0 : index - KIND_COUNT + 1];
}

static const char *title_of(size_t index) {
    return index < KIND_COUNT ? KINDS[index].title : contender_of(index)->title;
}

static double time_steps(const job_impl *impl, void *state, scene *data, size_t steps,
                         answers *found) {
    double seconds = 0;
    for (size_t step = 0; step < steps; step++) {
        scene_advance(data);
        found->count = 0;
        double start = seconds_now();
        impl->run(state, data, found);
        seconds += seconds_now() - start;
    }
    return seconds;
}

// Returns the milliseconds of a step for curve `index`. `warm` receives the contacts at the end of
// the warm-up.
static double time_point(size_t index, const scene *start, size_t rounds, answers *warm) {
    const job_impl *impl = &contender_of(index)->library->jobs[JOB_PAIRS];
    scene data = scene_borrow(start);
    void *state = index < KIND_COUNT
                      ? crowd_of(&data, &(abut_world_desc){.broad = KINDS[index].kind})
                      : impl->prepare(&data);
    double warm_ms = time_steps(impl, state, &data, WARM_STEPS, warm) * 1e3 / WARM_STEPS;
    if (impl->collect) {
        impl->collect(state, warm);
    }
    answers_sort(warm);
    size_t steps = index < KIND_COUNT && warm_ms > FRAME_MS ? SLOW_ABUT_STEPS : ROUND_STEPS;
    answers found = {0};
    double best = INFINITY, spent = 0;
    while (spent < SECONDS_A_ROUND * (double)rounds) {
        double seconds = time_steps(impl, state, &data, steps, &found);
        best = fmin(best, seconds);
        spent += seconds;
    }
    free(found.items);
    impl->release(state);
    scene_return(&data);
    return best * 1e3 / (double)steps;
}

// Whether the next point is likely to take under SLOWEST_MS, going by the one before it.
static bool is_worth_measuring(size_t index, const curve ms, size_t size) {
    if (size == 0) {
        return true;
    }
    bool quadratic = index < KIND_COUNT && KINDS[index].kind == ABUT_BROAD_BRUTE_FORCE;
    double growth = (double)COUNTS[size] / (double)COUNTS[size - 1];
    return ms[size - 1] * growth * (quadratic ? growth : 1) < SLOWEST_MS;
}

static void measure_size(curve *ms, size_t size, size_t rounds) {
    scene data = scene_of_crowd(COUNTS[size]);
    answers ours = {0}, theirs = {0};
    ms[0][size] = time_point(0, &data, rounds, &ours);
    for (size_t i = 1; i < CURVES; i++) {
        const contender *library = contender_of(i)->library;
        ms[i][size] = NAN;
        if (library && is_worth_measuring(i, ms[i], size)) {
            ms[i][size] = time_point(i, &data, rounds, &theirs);
            difference first;
            if (!answers_agree(&ours, &theirs, library->slop, &first)) {
                fprintf(stderr, "abut-bench: scaling, %zu bodies: %s differs on %u and %u\n",
                        COUNTS[size], title_of(i), first.a, first.b);
                exit(EXIT_FAILURE);
            }
        }
    }
    free(ours.items);
    free(theirs.items);
    scene_release(&data);
}

// Returns the number of bodies at which the curve last crosses a frame's time, or NaN if it does
// not. The number is interpolated on logarithmic axes, and rounded down to two digits.
static double most_in_a_frame(const curve ms, size_t sizes) {
    for (size_t i = sizes - 1; i > 0; i--) {
        if (ms[i - 1] <= FRAME_MS && ms[i] > FRAME_MS) {
            double fraction = log(FRAME_MS / ms[i - 1]) / log(ms[i] / ms[i - 1]);
            double low = (double)COUNTS[i - 1], most = low * pow((double)COUNTS[i] / low, fraction);
            double unit = pow(10, floor(log10(most)) - 1);
            return floor(most / unit) * unit;
        }
    }
    return NAN;
}

void run_scaling(result_table **list, effort asked) {
    size_t sizes = asked.small ? SMALL_SIZES : SIZES;
    curve ms[CURVES];
    result_table *table =
        table_start(list, "scaling", "Milliseconds a step, by the number of bodies");
    table_headings(table, "Bodies");
    for (size_t i = 0; i < CURVES; i++) {
        table_headings(table, title_of(i));
    }
    for (size_t size = 0; size < sizes; size++) {
        measure_size(ms, size, asked.rounds);
        table_count(table, COUNTS[size]);
        for (size_t i = 0; i < CURVES; i++) {
            table_number(table, ms[i][size], "");
        }
    }
    table_text(table, "Most at 60 steps a second");
    for (size_t i = 0; i < CURVES; i++) {
        table_number(table, most_in_a_frame(ms[i], sizes), "");
    }
}
