// abut render: draws a level's collision geometry.
#include "cli/map_options.h"
#include "cli/picture/level_picture.h"
#include "cli/picture/picture.h"

static exit_status render_main(int argc, char **argv) {
    map_options map = {0};
    level_picture_desc picture_desc = {0};
    const option_spec table[] = {
        LEVEL_PICTURE_OPTIONS(&picture_desc, "The .png or .svg file to write"), MAP_OPTIONS(&map)};
    exit_status status = STATUS_DONE;
    if (!read_arguments(&render_command, table, COUNT(table), argc, argv, &map.path, &status)) {
        return status;
    }
    if (!is_given(&render_command, map.path, "a MAP") ||
        !is_given(&render_command, picture_desc.path, "-o FILE") || !map_options_check(&map)) {
        return STATUS_USAGE;
    }
    picture_desc.title = map.path;
    map.output = picture_desc.path;
    abut_level *level = map_load(&map);
    bool done = level && draw_level_picture(level, &picture_desc);
    abut_level_destroy(level);
    return done ? STATUS_DONE : STATUS_FAILED;
}

const command render_command = {
    .name = "render",
    .arguments = "MAP -o FILE [OPTIONS]",
    .summary = "Draw a map's collision geometry",
    .description = "Draws what bodies collide with: solid tiles and objects, their exposed faces\n"
                   "and one-way faces. Passable tiles are faint, and other objects are outlined.\n",
    .examples = "  abut render level.tmx -o level.png\n"
                "  abut render level.tmx --solid Ground --scale 2 -o level.svg\n",
    .main = render_main};
