// Recognises a baked level by its magic bytes, and passes it to the core's abut_level_open().
#include "load/baked.h"

#include "level/baked.h"
#include "load/common/errors.h"
#include "load/common/memory.h"

// Returns the name of the first option set that applies only while a level is being built, and so
// cannot apply to a baked level. Returns null if no such option is set.
static const char *find_build_only_option(const abut_load_desc *desc) {
    const struct {
        bool given;
        const char *name;
    } options[] = {{desc->solid_layer_count > 0, "solid layers"},
                   {desc->rule_count > 0 || desc->rules_file, "rules"},
                   {desc->project != NULL, "a project"},
                   {desc->scale != 1, "a scale"},
                   {desc->judge != NULL, "a judge"},
                   {desc->weld > 0 || desc->no_weld, "a weld distance"},
                   {desc->room || desc->all_rooms || desc->no_rooms, "a choice of rooms"},
                   {desc->offset.x != 0 || desc->offset.y != 0, "an offset"},
                   {desc->csv_tile_size.x != 0 || desc->csv_tile_size.y != 0, "a tile size"},
                   {desc->has_csv_empty, "an empty value"}};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        if (options[i].given) {
            return options[i].name;
        }
    }
    return NULL;
}

static abut_level *open_baked(load_state *load, abut_bytes bytes) {
    const abut_load_desc *desc = &load->desc;
    const char *option = find_build_only_option(desc);
    if (option) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT,
                     "a baked level cannot take %s: bake it again from the editor's file", option);
        return NULL;
    }
    abut_error cause;
    abut_level *level = abut_level_open(
        bytes, &(abut_open_desc){.map = desc->map, .allocator = desc->allocator}, &cause);
    if (!level) {
        ab_load_fail(load, NULL, cause.status, "%s", cause.message);
    } else if (desc->strict && level->info.warning_count > 0) {
        ab_load_fail(load, NULL, ABUT_BAD_DATA, "%s", level->info.warnings[0].message);
        abut_level_destroy(level);
        return NULL;
    }
    return level;
}

bool ab_open_if_baked(load_state *load, load_buffer *file) {
    size_t magic_size = sizeof BAKED_MAGIC - 1;
    if (!load_ok(load) || file->size < magic_size ||
        memcmp(file->data, BAKED_MAGIC, magic_size) != 0) {
        return false;
    }
    load->baked = open_baked(load, (abut_bytes){file->data, file->size});
    ab_buffer_free(&load->desc.allocator, file);
    return true;
}
