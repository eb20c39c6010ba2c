// A picture of a whole level: its geometry, its objects, a legend, and any numbered marks.
#ifndef CLI_PICTURE_PLAN_H
#define CLI_PICTURE_PLAN_H

#include <abut/level.h>

// An entry of the legend.
typedef struct plan_key {
    const char *label;
    uint32_t color;
} plan_key;

typedef struct plan_mark {
    abut_bounds bounds;
    uint32_t color;
    size_t number;
} plan_mark;

typedef struct plan_desc {
    const char *path;
    const char *title;  // The level's path.
    const char *remark; // Follows the title. May be null.
    double scale;       // Pixels of the picture to one of the level. Zero picks one.
    const plan_mark *marks;
    size_t mark_count;
    const plan_key *keys; // What the marks' colours mean.
    size_t key_count;
} plan_desc;

// The rows for a subcommand's table of options.
#define PLAN_OPTIONS(plan, output_help)                                                            \
    {"output", "FILE", output_help, read_picture_path, &(plan)->path, .letter = 'o'}, {            \
        "scale", "N", "Pixels of the picture to one of the map (to suit its size)", read_length,   \
            .target = &(plan)->scale                                                               \
    }

bool draw_plan(abut_level *level, const plan_desc *desc);

#endif
