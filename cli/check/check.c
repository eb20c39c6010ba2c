// abut check: its options, and the order of its searches.
#include "cli/check/findings.h"
#include "cli/extent.h"
#include "cli/map_options.h"
#include "cli/output_file.h"
#include "cli/picture/picture.h"
#include "cli/report.h"

#include <stdlib.h>

// The defaults. A slip of the hand is a pixel or two, and what is larger was drawn on purpose.
static const double slip = 2;
static const double narrow_share = 0.2; // A body that lacks more does not look as if it would fit.
static const double tread_tiles = 4;    // Two tiles is usual, and a ladder's hole may hide a riser.
static const double sink = 0.5;         // Too little to see, and the first move frees the body.

typedef struct check_options {
    map_options map;
    thresholds limits; // With a tread below zero if none was given.
    double narrow;     // Likewise.
    text_list spawns;
    plan_desc plan;
    bool json;
} check_options;

static double narrow_limit(const check_options *options, double side) {
    return options->narrow >= 0 ? options->narrow
                                : most(side * narrow_share, least(slip, side / 3));
}

static thresholds limits_for(const check_options *options, abut_vec tile) {
    thresholds limits = options->limits;
    limits.narrow =
        (abut_vec){narrow_limit(options, limits.body.x), narrow_limit(options, limits.body.y)};
    limits.tread = limits.tread >= 0 ? limits.tread : tread_tiles * most(tile.x, tile.y);
    return limits;
}

static bool find_faults(survey *found, const check_options *options) {
    const char *unknown = find_buried_spawns(found, &options->spawns);
    if (unknown) {
        report_error("--spawn: %s has no object with the name or class '%s'", options->map.path,
                     unknown);
        return false;
    }
    find_bad_shapes(found);
    find_outline_faults(found);
    sort_faults(found);
    return succeeded(found->status, "check the level", NULL);
}

static bool is_sound(abut_level *level, const check_options *options) {
    survey found = {.level = level,
                    .map = abut_level_map(level),
                    .extent = level_extent(level),
                    .limits = limits_for(options, abut_level_describe(level).tile_size),
                    .body = abut_box(options->limits.body.x, options->limits.body.y)};
    bool done = find_faults(&found, options);
    if (done && options->json) {
        done = print_faults_as_json(&found);
    } else if (done) {
        print_faults(&found, options->map.path);
    }
    done = done && (!options->plan.path || draw_faults(&found, options->plan));
    free(found.faults);
    return done && found.count == 0;
}

static exit_status check_main(int argc, char **argv) {
    check_options options = {.limits = {.step = slip, .slit = slip, .tread = -1, .sink = sink},
                             .narrow = -1};
    thresholds *limits = &options.limits;
    const option_spec table[] = {
        {"body", "WxH", "The size of the body's box, in pixels", read_size,
         .target = &limits->body},
        {"json", NULL, "Print the faults as one line of JSON", read_flag, .target = &options.json},
        PLAN_OPTIONS(&options.plan, "Mark the faults in a .png or .svg file"),
        {"spawn", "NAME", "The name or class of spawn points, in place of the usual. Repeatable",
         read_repeated, .target = &options.spawns},
        {"step", "PX", "The highest step that is a fault (2)", read_length,
         .target = &limits->step},
        {"tread", "PX", "Steps of one flight that are this near are a stair (4 tiles)", read_length,
         .target = &limits->tread},
        {"slit", "PX", "The widest slit that is a fault (2)", read_length, .target = &limits->slit},
        {"narrow", "PX", "The most by which a passage is just too narrow (a fifth of the body)",
         read_length, .target = &options.narrow},
        {"sink", "PX", "How deep the body may spawn in a solid (0.5)", read_length,
         .target = &limits->sink},
        MAP_OPTIONS(&options.map)};
    exit_status status = STATUS_DONE;
    if (!read_arguments(&check_command, table, COUNT(table), argc, argv, &options.map.path,
                        &status)) {
        return status;
    }
    if (!is_given(&check_command, options.map.path, "a MAP") ||
        !is_given(&check_command, limits->body.x > 0, "--body WxH") ||
        !map_options_check(&options.map)) {
        return STATUS_USAGE;
    }
    if (options.plan.path && !output_file_check(options.plan.path)) {
        return STATUS_FAILED;
    }
    options.plan.title = options.map.path;
    abut_level *level = map_load(&options.map);
    bool sound = level && is_sound(level, &options);
    abut_level_destroy(level);
    return sound ? STATUS_DONE : STATUS_FAILED;
}

const command check_command = {
    .name = "check",
    .arguments = "MAP --body WxH [OPTIONS]",
    .summary = "Find faults in a level",
    .description = "Finds tiny steps and slits, passages just too narrow for the body, spawn\n"
                   "points inside solids, and bad shapes. It exits with 1 if there is a fault,\n"
                   "and prints nothing if there is none.\n",
    .examples = "  abut check level.tmx --body 12x16\n"
                "  abut check level.tmx --body 12x16 --json -o faults.png\n",
    .main = check_main};
