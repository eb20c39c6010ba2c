// abut check: reads the options, runs each search for faults, and reports what they found.
#include "cli/check/bad_shapes.h"
#include "cli/check/buried_spawns.h"
#include "cli/check/fault_report.h"
#include "cli/check/outline_search.h"
#include "cli/level_extent.h"
#include "cli/map_options.h"
#include "cli/picture/picture.h"
#include "cli/report.h"

#include <stdlib.h>

// The defaults of --step and --slit, in pixels. A slip of the hand is a pixel or two, and anything
// larger was drawn on purpose.
static const double default_slip = 2;
// The default of --narrow, as a fraction of the body. A passage that is short by more than this
// does not look as if the body would fit.
static const double default_narrow_fraction = 0.2;
// The default of --tread, in tiles: steps at most this far apart are a stair, not a fault. It spans
// two usual treads of two tiles, since a ladder's hole may replace the step between them.
static const double default_tread_tiles = 4;
// The default of --sink, in pixels. So shallow an overlap cannot be seen, and the first move frees
// the body.
static const double default_sink = 0.5;

typedef struct check_options {
    map_options map;
    fault_limits limits; // A limit is negative if its option was not given.
    double narrow;
    text_list spawns;
    level_picture_desc picture;
    bool json;
} check_options;

static double given_or(double given, double usual) { return given >= 0 ? given : usual; }

static fault_limits limits_for(const check_options *options, abut_vec tile) {
    fault_limits limits = options->limits;
    double pixel = options->map.desc.scale > 0 ? options->map.desc.scale : 1;
    double slip = default_slip * pixel;
    abut_vec body = limits.body;
    limits.narrow =
        (abut_vec){given_or(options->narrow,
                            max_of(body.x * default_narrow_fraction, min_of(slip, body.x / 3))),
                   given_or(options->narrow,
                            max_of(body.y * default_narrow_fraction, min_of(slip, body.y / 3)))};
    limits.step = given_or(limits.step, slip);
    limits.slit = given_or(limits.slit, slip);
    limits.sink = given_or(limits.sink, default_sink * pixel);
    limits.tread = given_or(limits.tread, default_tread_tiles * max_of(tile.x, tile.y));
    return limits;
}

static bool find_faults(fault_search *search, const check_options *options) {
    const char *unknown = find_buried_spawns(search, &options->spawns);
    if (unknown) {
        report_error("--spawn: %s has no object with the name or class '%s'", options->map.path,
                     unknown);
        return false;
    }
    find_bad_shapes(search);
    find_outline_faults(search);
    sort_faults(search);
    return succeeded(search->status, "check the level", NULL);
}

// Searches the level and reports its faults. Returns whether it has none and nothing failed.
static bool check_level(abut_level *level, const check_options *options) {
    fault_search search = {.level = level,
                           .map = abut_level_map(level),
                           .extent = level_extent(level),
                           .limits = limits_for(options, abut_level_describe(level).tile_size),
                           .body = abut_box(options->limits.body.x, options->limits.body.y)};
    bool done = find_faults(&search, options);
    if (done && options->json) {
        done = print_faults_as_json(&search);
    } else if (done) {
        print_faults(&search, options->map.path);
    }
    done = done && (!options->picture.path || draw_faults(&search, options->picture));
    free(search.faults);
    return done && search.count == 0;
}

static exit_status check_main(int argc, char **argv) {
    check_options options = {.limits = {.step = -1, .slit = -1, .tread = -1, .sink = -1},
                             .narrow = -1};
    fault_limits *limits = &options.limits;
    const option_spec table[] = {
        {"body", "WxH", "The size of the body's box, in pixels", read_size,
         .target = &limits->body},
        {"json", NULL, "Print the faults as one line of JSON", read_flag, .target = &options.json},
        LEVEL_PICTURE_OPTIONS(&options.picture, "Mark the faults in a .png or .svg file"),
        {"spawn", "NAME",
         "The name or class of the player's start, in place of the usual. Repeatable",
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
    options.map.output = options.picture.path;
    options.picture.title = options.map.path;
    abut_level *level = map_load(&options.map);
    bool sound = level && check_level(level, &options);
    abut_level_destroy(level);
    return sound ? STATUS_DONE : STATUS_FAILED;
}

const command check_command = {
    .name = "check",
    .arguments = "MAP --body WxH [OPTIONS]",
    .summary = "Find faults in a level",
    .description = "Finds tiny steps and slits, passages just too narrow for the body, a\n"
                   "start inside a solid, and bad shapes. It exits with 1 if there is a fault,\n"
                   "and prints nothing if there is none.\n",
    .examples = "  abut check level.tmx --body 12x16\n"
                "  abut check level.tmx --body 12x16 --json -o faults.png\n",
    .main = check_main};
