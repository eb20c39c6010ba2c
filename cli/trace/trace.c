// abut trace: makes a shape from the pixels of each frame of a sprite sheet or a tileset.
#include "cli/fit_names.h"
#include "cli/output_file.h"
#include "cli/picture/picture.h"
#include "cli/report.h"
#include "cli/trace/sheet_json.h"
#include "cli/trace/sheet_picture.h"
#include "cli/trace/tiled_tileset.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { NOT_GIVEN = -1 };

typedef struct trace_options {
    sheet art;
    int fit;          // An abut_fit, or NOT_GIVEN.
    double tolerance; // Or NOT_GIVEN.
    uint64_t max_vertices;
    const char *picture, *tileset;
    bool overwrite;
} trace_options;

static bool read_fit(const option_spec *option, const char *text) {
    static const char *const names[] = {FIT_NAMES};
    for (size_t i = 0; i < COUNT(names); i++) {
        if (strcmp(text, names[i]) == 0) {
            *(int *)option->target = (int)i;
            return true;
        }
    }
    report_error("--%s: '%s' is not pixels, outline, hull, box, circle or capsule", option->name,
                 text);
    return false;
}

static bool read_frame_size(const option_spec *option, const char *text) {
    const abut_vec *size = option->target;
    if (!read_size(option, text)) {
        return false;
    }
    bool whole = size->x == floor(size->x) && size->y == floor(size->y);
    if (!whole) {
        report_error("--%s: '%s' is not a size in whole pixels", option->name, text);
    }
    return whole;
}

static bool read_tileset_path(const option_spec *option, const char *text) {
    if (!has_ending(text, ".tsx") && !has_ending(text, ".tsj")) {
        report_error("--%s: '%s' does not end in .tsx or .tsj", option->name, text);
        return false;
    }
    return read_path(option, text);
}

// Returns what is wrong with the options together, or null.
static const char *find_conflict(const trace_options *options) {
    const sheet *art = &options->art;
    if (art->tiles && (options->fit != NOT_GIVEN || options->max_vertices)) {
        return "--tiles: takes no --fit or --max-vertices";
    }
    if (options->tolerance != NOT_GIVEN && options->fit != ABUT_FIT_OUTLINE &&
        options->fit != ABUT_FIT_HULL) {
        return "--tolerance: needs --fit outline or --fit hull";
    }
    if (art->no_slopes && !art->tiles) {
        return "--no-slopes: needs --tiles";
    }
    if (art->frame_size.x == 0 && (art->tiles || art->margin || art->spacing)) {
        return "--tiles, --margin and --spacing need --frame WxH";
    }
    return NULL;
}

static abut_trace_desc trace_desc_of(const trace_options *options) {
    double usual = options->fit == ABUT_FIT_OUTLINE ? 1 : 0;
    return (abut_trace_desc){
        .fit = options->fit == NOT_GIVEN ? ABUT_FIT_PIXELS : (abut_fit)options->fit,
        .tolerance = options->tolerance == NOT_GIVEN ? usual : options->tolerance,
        .max_vertices = (size_t)options->max_vertices};
}

static bool can_write(const char *path, const sheet *art) {
    return !path || (output_file_spares(path, art->path) && output_file_check(path));
}

// A tileset that is already there may hold properties and animations, which would be lost.
static bool spares_tileset(const trace_options *options) {
    bool exists = options->tileset && access(options->tileset, F_OK) == 0;
    if (exists && !options->overwrite) {
        report_error("%s: this file exists; pass --overwrite to replace it", options->tileset);
    }
    return !exists || options->overwrite;
}

static bool trace_and_write(trace_options *options) {
    sheet *art = &options->art;
    art->fit = trace_desc_of(options);
    bool done = can_write(options->picture, art) && can_write(options->tileset, art) &&
                spares_tileset(options) && sheet_trace(art) &&
                (!options->tileset || write_tiled_tileset(art, options->tileset)) &&
                (!options->picture || draw_sheet_picture(art, options->picture)) &&
                print_json(sheet_json(art), 17);
    sheet_release(art);
    return done;
}

static exit_status trace_main(int argc, char **argv) {
    trace_options options = {.fit = NOT_GIVEN, .tolerance = NOT_GIVEN};
    sheet *art = &options.art;
    const option_spec table[] = {
        {"frame", "WxH", "The size of a frame or tile (default: the whole image)", read_frame_size,
         .target = &art->frame_size},
        {"margin", "N", "The pixels before the first frame", read_number, &art->margin,
         .max = ABUT_MAX_MASK_SIDE},
        {"spacing", "N", "The pixels between two frames", read_number, &art->spacing,
         .max = ABUT_MAX_MASK_SIDE},
        {"threshold", "N", "A pixel is filled if its alpha is above this (default: 0)", read_number,
         &art->threshold, .max = 254},
        {"fit", "NAME", "pixels (default), outline, hull, box, circle or capsule", read_fit,
         .target = &options.fit},
        {"tolerance", "PIXELS", "How far an outline (default: 1) or hull (0) may be off",
         read_length, .target = &options.tolerance},
        {"max-vertices", "N", "The cap on each frame's vertices", read_number,
         &options.max_vertices, .min = 3, .max = ABUT_MAX_VERTICES},
        {"tiles", NULL, "Find full tiles, gaps, slopes and column heights", read_flag,
         .target = &art->tiles},
        {"no-slopes", NULL, "With --tiles, keep a ramp's stairs", read_flag,
         .target = &art->no_slopes},
        {"write-tileset", "FILE", "Write a Tiled .tsx or .tsj with the shapes", read_tileset_path,
         .target = (void *)&options.tileset},
        {"overwrite", NULL, "Let the tileset replace an existing file", read_flag,
         .target = &options.overwrite},
        {"output", "FILE", "Draw the shapes over the art, as .png or .svg", read_picture_path,
         .target = (void *)&options.picture, .letter = 'o'}};
    exit_status status = STATUS_DONE;
    if (!read_arguments(&trace_command, table, COUNT(table), argc, argv, &art->path, &status)) {
        return status;
    }
    if (!is_given(&trace_command, art->path, "a PNG image")) {
        return STATUS_USAGE;
    }
    const char *conflict = find_conflict(&options);
    if (conflict) {
        report_error("%s", conflict);
        return STATUS_USAGE;
    }
    return trace_and_write(&options) ? STATUS_DONE : STATUS_FAILED;
}

const command trace_command = {
    .name = "trace",
    .arguments = "SHEET.png [OPTIONS]",
    .summary = "Make collision shapes from a sprite sheet or a tileset",
    .description = "Traces each frame's alpha, and prints the shapes as JSON in the form that\n"
                   "'abut query' reads. Each is measured from its frame's top-left corner.\n",
    .examples = "  abut trace hero.png --frame 32x48 --fit outline -o hitboxes.png\n"
                "  abut trace ground.png --frame 16 --tiles --write-tileset ground.tsx\n",
    .main = trace_main};
