// A picture of a whole level: its geometry, its objects, a legend, and any numbered marks.
#ifndef CLI_PICTURE_LEVEL_PICTURE_H
#define CLI_PICTURE_LEVEL_PICTURE_H

#include <abut/level.h>

typedef struct legend_entry {
    const char *label;
    uint32_t color;
} legend_entry;

// A numbered place to highlight, such as a fault.
typedef struct picture_mark {
    abut_bounds bounds;
    uint32_t color;
    size_t number;
} picture_mark;

typedef struct level_picture_desc {
    const char *path;
    const char *title;  // The path of the level's file. The title shows its last part.
    const char *remark; // Text that follows the title, or null.
    double scale; // Pixels of the picture to one pixel of the level. Zero picks a scale to suit.
    const picture_mark *marks;
    size_t mark_count;
    const legend_entry *keys; // What the marks' colours mean.
    size_t key_count;
} level_picture_desc;

// The rows for a subcommand's table of options.
#define LEVEL_PICTURE_OPTIONS(desc, output_help)                                                   \
    {"output", "FILE", output_help, read_picture_path, &(desc)->path, .letter = 'o'}, {            \
        "scale", "N", "Pixels of the picture to one of the map (to suit its size)", read_length,   \
            .target = &(desc)->scale                                                               \
    }

// Draws the level, and writes the picture to `desc->path`.
bool draw_level_picture(abut_level *level, const level_picture_desc *desc);

#endif
