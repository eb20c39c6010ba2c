// The determinism test. It plays one scene with each SIMD width, each broad phase and 1 to 8
// threads, and fails unless all give the same bits. It prints a hash of each part and of the whole,
// to compare with other builds.
#include "examples/host/replay.h"
#include "scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_THREADS = 8, BROAD_KINDS = ABUT_BROAD_TREE + 1, LEAST_HITS = 100 };

static const struct {
    const char *name;
    digest (*play)(const abut_shape *shapes, const setup *with);
} varied[] = {{"batches", play_batches},
              {"bounds", play_bounds},
              {"world", play_world},
              {"horde", play_horde}};
enum { VARIED_COUNT = sizeof varied / sizeof *varied };

// A job system that counts how often it is used. Where there are no threads it runs the tasks in
// reverse order, so that a dependence on their order still shows.
typedef struct jobs {
    abut_tasks pool;
    unsigned runs;
} jobs;

static void run_jobs(void *context, void (*task)(void *data, uint32_t index), void *data,
                     uint32_t count) {
    jobs *self = context;
    self->runs++;
    if (self->pool.run) {
        self->pool.run(self->pool.context, task, data, count);
        return;
    }
    while (count > 0) {
        task(data, --count);
    }
}

// Plays the parts that take a `setup`. Returns false if the threads had to be simulated.
static bool play_varied(const abut_shape *shapes, setup with, uint32_t threads, digest *seen) {
    jobs system = {0};
    abut_status status = abut_tasks_create(&system.pool, threads, NULL, NULL);
    REQUIRE(status == ABUT_OK || status == ABUT_UNSUPPORTED);
    with.tasks = (abut_tasks){run_jobs, &system, threads};
    for (int part = 0; part < VARIED_COUNT; part++) {
        seen[part] = varied[part].play(shapes, &with);
    }
    REQUIRE(threads == 1 || system.runs > 0);
    abut_tasks_destroy(&system.pool);
    return status == ABUT_OK;
}

static void report(digest *whole, const char *name, digest part) {
    printf("part %-8s %016" PRIx64 " (%" PRIu64 " hits)\n", name, part.hash, part.hits);
    REQUIRE(part.hits >= LEAST_HITS);
    note_bits(whole, part.hash);
}

static void report_examples(digest *whole) {
#ifdef WITH_EXAMPLES
    for (int i = 0; i < SCRIPT_COUNT; i++) {
        if (scripts[i].game->crowded) {
            continue; // A crowded game takes minutes in an emulator. horde.c covers crowds.
        }
        outcome played = replay(&scripts[i]);
        REQUIRE(played.passed);
        report(whole, scripts[i].game->name, (digest){played.hash, (uint64_t)played.steps});
    }
#else
    (void)whole;
    puts("examples skipped: there is neither the loader nor a baked stage");
#endif
}

static int list_widths(abut_simd *widths) {
    int count = 0;
    printf("lanes");
    for (int simd = ABUT_SIMD_SCALAR; simd <= ABUT_SIMD_WASM; simd++) {
        if (abut_simd_available((abut_simd)simd)) {
            widths[count++] = (abut_simd)simd;
            printf(" %s", abut_simd_name((abut_simd)simd));
        }
    }
    printf("\nbest %s\n", abut_simd_name(abut_simd_best()));
    return count;
}

int main(void) {
    abut_shape shapes[SHAPE_COUNT];
    make_shapes(shapes);
    digest whole = {0}, first[VARIED_COUNT];
    report(&whole, "shapes", play_shapes(shapes));
    report(&whole, "pairs", play_pairs(shapes));
    report(&whole, "map", play_map(shapes));
    report(&whole, "crowds", play_crowds(shapes));
    report(&whole, "turns", play_turns(shapes));
    report_examples(&whole);
    play_varied(shapes, (setup){.simd = ABUT_SIMD_SCALAR}, 1, first);
    for (int part = 0; part < VARIED_COUNT; part++) {
        report(&whole, varied[part].name, first[part]);
    }

    // Each SIMD width is run with each broad phase, while the number of threads cycles from 1 to 8.
    abut_simd widths[ABUT_SIMD_WASM];
    int width_count = list_widths(widths), differences = 0;
    bool real_threads = true;
    for (int run = 1; run < MAX_THREADS || run < width_count * BROAD_KINDS; run++) {
        setup with = {.simd = widths[run / BROAD_KINDS % width_count],
                      .broad = (abut_broad_kind)(run % BROAD_KINDS)};
        uint32_t threads = (uint32_t)run % MAX_THREADS + 1;
        digest seen[VARIED_COUNT];
        real_threads &= play_varied(shapes, with, threads, seen);
        for (int part = 0; part < VARIED_COUNT; part++) {
            if (seen[part].hash != first[part].hash) {
                fprintf(stderr,
                        "%s differs with %s lanes, broad phase %d and %" PRIu32 " threads\n",
                        varied[part].name, abut_simd_name(with.simd), (int)with.broad, threads);
                differences++;
            }
        }
    }
    release_shapes(shapes);
    printf("threads %s\nhash %016" PRIx64 "\n", real_threads ? "real" : "simulated", whole.hash);
    return differences ? EXIT_FAILURE : EXIT_SUCCESS;
}
