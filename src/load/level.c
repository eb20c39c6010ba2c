// The public functions: one load from end to end, and reading its result.
#include "load/build.h"
#include "load/tiled.h"

static void check_desc(load_state *load) {
    const abut_load_desc *desc = &load->desc;
    if (!desc->allocator.allocate != !desc->allocator.release) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "allocator: set both allocate and release");
    }
    for (size_t i = 0; i < desc->solid_layer_count && load_ok(load); i++) {
        if (!desc->solid_layers || !desc->solid_layers[i]) {
            ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "solid_layers[%zu] is null", i);
        }
    }
}

static void free_parts(abut_level level) {
    abut_map_destroy(level.map);
    ab_buffer_free(&level.allocator, &level.warnings);
    ab_arena_free(&level.allocator, &level.memory);
}

static abut_level *load_level(const char *path, const abut_bytes *bytes, const abut_load_desc *desc,
                              abut_error *error) {
    load_state load = {.path = path ? path : "level", .use_disk = !bytes};
    if (desc) {
        load.desc = *desc;
    }
    if (!bytes && (!path || !*path)) {
        load.path = "level";
        ab_load_fail(&load, NULL, ABUT_BAD_ARGUMENT, "the path is null or empty");
    }
    check_desc(&load);

    model_level model = {0};
    abut_level built = {.allocator = load.desc.allocator};
    const doc_node *root = load_ok(&load) ? ab_doc_open_level(&load, bytes) : NULL;
    if (root) {
        ab_tiled_read_map(&load, root, &model);
    }
    if (load_ok(&load)) {
        ab_level_build(&load, &model, &built);
    }
    ab_arena_free(&built.allocator, &load.scratch);

    abut_level *level = load_ok(&load) ? ab_arena_take(&load, &load.kept, 1, sizeof *level) : NULL;
    built.memory = load.kept;
    built.warnings = load.warnings;
    built.info.warning_count = load.warnings.size / sizeof(const char *);
    if (level) {
        *level = built;
        return level;
    }
    free_parts(built);
    if (error) {
        *error = load.error;
    }
    return NULL;
}

abut_level *abut_level_load(const char *path, const abut_load_desc *desc, abut_error *error) {
    return load_level(path, NULL, desc, error);
}

abut_level *abut_level_load_bytes(abut_bytes bytes, const char *name, const abut_load_desc *desc,
                                  abut_error *error) {
    return load_level(name, &bytes, desc, error);
}

void abut_level_destroy(abut_level *level) {
    if (level) {
        free_parts(*level);
    }
}

abut_map *abut_level_map(abut_level *level) { return level ? level->map : NULL; }

abut_level_info abut_level_describe(const abut_level *level) {
    return level ? level->info : (abut_level_info){0};
}

abut_level_layer abut_level_layer_at(const abut_level *level, size_t index) {
    if (!level || index >= level->info.layer_count) {
        return (abut_level_layer){.status = ABUT_BAD_INDEX, .name = ""};
    }
    return level->layers[index];
}

const char *abut_level_warning(const abut_level *level, size_t index) {
    const char *warning = NULL;
    if (level && index < level->info.warning_count) {
        memcpy((void *)&warning, level->warnings.data + index * sizeof warning, sizeof warning);
    }
    return warning;
}

const char *abut_orientation_name(abut_orientation orientation) {
    static const char *const names[] = {
        [ABUT_ORTHOGONAL] = "orthogonal", [ABUT_ISOMETRIC] = "isometric",
        [ABUT_STAGGERED] = "staggered",   [ABUT_HEXAGONAL] = "hexagonal",
        [ABUT_OBLIQUE] = "oblique",
    };
    return (size_t)orientation < sizeof names / sizeof *names ? names[orientation] : NULL;
}
