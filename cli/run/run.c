// abut run: moves a crowd of bodies through a map for many steps, checks that none ended in a wall,
// and prints the time and a hash.
#include "cli/json_output.h"
#include "cli/output_file.h"
#include "cli/picture/picture.h"
#include "cli/printable_text.h"
#include "cli/report.h"
#include "cli/run/crowd_picture.h"
#include "cli/run/placement.h"
#include "cli/run/wall_check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_BODIES = 10000000, MAX_STEPS = 1000000000, MAX_THREADS = 64, TIME_DIGITS = 4 };

typedef struct run_options {
    map_options map;
    uint64_t bodies; // Zero if not given.
    uint64_t steps, seed, threads;
    abut_simd simd;
    const char *picture;
    bool json;
} run_options;

typedef struct run_result {
    double ms_per_step;
    size_t contacts, inside_walls;
    char hash[17];
} run_result;

static bool read_simd(const option_spec *option, const char *text) {
    for (int simd = ABUT_SIMD_AUTO; simd <= ABUT_SIMD_NEON; simd++) {
        if (strcmp(text, abut_simd_name((abut_simd)simd)) == 0) {
            *(abut_simd *)option->target = (abut_simd)simd;
            return true;
        }
    }
    report_error("--%s: '%s' is not one of auto, scalar, sse2, avx2, neon", option->name, text);
    return false;
}

// Runs and times the steps. The picture shows the last step's contacts, so it is drawn before that
// step's bodies are separated. Drawing is left out of the time.
static bool simulate(crowd *bodies, const run_options *options, run_result *result) {
    double start = seconds_now();
    for (uint64_t step = 1; step <= options->steps; step++) {
        report_progress("Step", step, options->steps);
        if (!crowd_move(bodies) || !crowd_find_contacts(bodies)) {
            return false;
        }
        abut_world_contacts(bodies->world, &result->contacts);
        if (step == options->steps && options->picture) {
            double pause = seconds_now();
            if (!draw_crowd_picture(bodies, step, options->picture)) {
                return false;
            }
            start += seconds_now() - pause;
        }
        if (!crowd_separate(bodies)) {
            return false;
        }
    }
    if (options->steps == 0) {
        return !options->picture || draw_crowd_picture(bodies, 0, options->picture);
    }
    result->ms_per_step = (seconds_now() - start) * 1000 / (double)options->steps;
    return true;
}

static bool print_as_json(const crowd *bodies, const run_options *options,
                          const run_result *result) {
    return print_json(json_pack("{sI sI sI ss sf sI sI ss}",                      //
                                "bodies", (json_int_t)bodies->count,              //
                                "steps", (json_int_t)options->steps,              //
                                "threads", (json_int_t)options->threads,          //
                                "simd", abut_simd_name(options->simd),            //
                                "ms_per_step", result->ms_per_step,               //
                                "contacts", (json_int_t)result->contacts,         //
                                "inside_walls", (json_int_t)result->inside_walls, //
                                "hash", result->hash),
                      TIME_DIGITS);
}

static void print_summary(const crowd *bodies, const run_options *options,
                          const run_result *result) {
    abut_vec cells = arena_cells(bodies->where);
    printf("Map           ");
    print_plain(stdout, bodies->where->name);
    printf(", %.0f x %.0f tiles\n", cells.x, cells.y);
    printf("Bodies        %zu\n", bodies->count);
    printf("Steps         %" PRIu64 "\n", options->steps);
    printf("Time          %.3f ms a step (%s, %" PRIu64 " thread%s)\n", result->ms_per_step,
           abut_simd_name(options->simd), options->threads, options->threads == 1 ? "" : "s");
    printf("Contacts      %zu in the last step\n", result->contacts);
    printf("Inside walls  %zu\n", result->inside_walls);
    printf("Hash          %s\n", result->hash);
    if (options->picture) {
        printf("Picture       ");
        print_plain(stdout, options->picture);
        putchar('\n');
    }
}

static bool run_crowd(crowd *bodies, const run_options *options) {
    run_result result = {0};
    if (!simulate(bodies, options, &result) || !count_inside_walls(bodies, &result.inside_walls)) {
        return false;
    }
    snprintf(result.hash, sizeof result.hash, "%016" PRIx64, crowd_hash(bodies));
    clear_progress();
    if (!options->json) {
        print_summary(bodies, options, &result);
    } else if (!print_as_json(bodies, options, &result)) {
        return false;
    }
    if (result.inside_walls > 0) {
        report_error("%zu of the bodies ended inside a wall, which is a fault in Abut",
                     result.inside_walls);
    }
    return result.inside_walls == 0;
}

static bool run_with(const run_options *options) {
    crowd_desc desc = {(size_t)options->bodies, options->seed, (uint32_t)options->threads,
                       options->simd};
    if (!options->map.path && desc.count == 0) {
        desc.count = DEFAULT_BODIES;
    }
    arena where;
    bool done = options->map.path ? arena_load(&where, &options->map)
                                  : arena_generate(&where, desc.count, desc.seed);
    if (done) {
        crowd bodies;
        done = crowd_create(&bodies, &where, desc) && run_crowd(&bodies, options);
        crowd_destroy(&bodies);
    }
    arena_close(&where);
    return done;
}

static exit_status run_main(int argc, char **argv) {
    run_options options = {.steps = 600, .seed = 1, .threads = 1};
    const option_spec table[] = {
        {"bodies", "N", "How many bodies (10000, or fewer to suit a MAP)", read_number,
         &options.bodies, .min = 1, .max = MAX_BODIES},
        {"steps", "N", "How many steps (600)", read_number, &options.steps, .max = MAX_STEPS},
        {"seed", "N", "Picks the cave, the bodies and their velocities (1)", read_number,
         &options.seed, .max = UINT64_MAX},
        {"threads", "N", "How many threads (1)", read_number, &options.threads, .min = 1,
         .max = MAX_THREADS},
        {"simd", "NAME", "auto, scalar, sse2, avx2 or neon (auto)", read_simd,
         .target = &options.simd},
        {"render", "FILE", "Draw the last step into a .png or .svg file", read_picture_path,
         .target = &options.picture},
        {"json", NULL, "Print the results as one line of JSON", read_flag, .target = &options.json},
        MAP_OPTIONS(&options.map)};
    exit_status status = STATUS_DONE;
    if (!read_arguments(&run_command, table, COUNT(table), argc, argv, &options.map.path,
                        &status)) {
        return status;
    }
    if (!map_options_check(&options.map)) {
        return STATUS_USAGE;
    }
    if (options.simd == ABUT_SIMD_AUTO) {
        options.simd = abut_simd_best();
    }
    if (!abut_simd_available(options.simd)) {
        report_error("--simd: this machine cannot run %s; its best is %s",
                     abut_simd_name(options.simd), abut_simd_name(abut_simd_best()));
        return STATUS_FAILED;
    }
    options.map.output = options.picture;
    if (options.picture && !options.map.path && !output_file_check(options.picture)) {
        return STATUS_FAILED;
    }
    return run_with(&options) ? STATUS_DONE : STATUS_FAILED;
}

const command run_command = {
    .name = "run",
    .arguments = "[MAP] [OPTIONS]",
    .summary = "Move many bodies through a map or a generated cave",
    .description =
        "Moves boxes, circles, capsules and polygons through a map of any format, or\n"
        "through a generated cave. Each step sweeps every body against the walls, finds\n"
        "every contact between bodies and pushes them apart.\n",
    .examples = "  abut run --bodies 10000 --steps 300 --render cave.png\n"
                "  abut run level.tmx --solid Ground --bodies 200 --json\n",
    .main = run_main};
