// The loader's public functions. They check the options, run the stages listed in loader.h, and
// free everything that the level does not keep.
#include "load/baked.h"
#include "load/build/build.h"
#include "load/build/shapes.h"
#include "load/common/errors.h"
#include "load/common/memory.h"
#include "load/csv/grid.h"
#include "load/io/read_file.h"
#include "load/ldtk/project.h"
#include "load/parse/json_values.h"
#include "load/parse/parse_file.h"
#include "load/rooms.h"
#include "load/solid/rules_file.h"
#include "load/solid/user_rules.h"
#include "load/tiled/map.h"
#include "load/tiled/project_file.h"
#include "load/tiled/world_file.h"

#include <math.h>

// The greatest `scale`. Its reciprocal is the least.
#define MOST_SCALE 1e6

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
    if (!(desc->weld >= 0 && isfinite(desc->weld)) || (desc->weld > 0 && desc->no_weld)) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "weld: must be 0 or more, and 0 with no_weld");
    }
    if (!isfinite(desc->offset.x) || !isfinite(desc->offset.y)) {
        ab_load_fail(load, NULL, ABUT_NOT_FINITE, "offset: %s", abut_status_text(ABUT_NOT_FINITE));
    }
    if (!(desc->scale >= 1 / MOST_SCALE && desc->scale <= MOST_SCALE)) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "scale: must be from %g to %g", 1 / MOST_SCALE,
                     MOST_SCALE);
    }
    if ((desc->room != NULL) + desc->all_rooms + desc->no_rooms > 1) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT,
                     "give only one of room, all_rooms and no_rooms");
    }
    ab_check_user_rules(load);
}

// Reads and parses the level's own file, and returns the root node. Returns null on failure, and
// also for a baked level, which is opened into `load->baked` instead.
static const doc_node *open_level_file(load_state *load, const abut_bytes *bytes) {
    input_file file = {.path = load->path, .kind = "map"};
    if (bytes) {
        ab_read_from_memory(load, &file, *bytes);
    } else {
        ab_read_file(load, &file);
    }
    return ab_open_if_baked(load, &file.text) ? NULL : ab_parse_file(load, &file);
}

// Passes the document to the reader of its format.
static void fill_model(load_state *load, const doc_node *root, model_level *model) {
    if (doc_is(root, "map")) {
        ab_tiled_read_map(load, root, model);
        ab_tiled_decode_cells(load, model);
    } else if (doc_is(root, DOC_WORLD) && root->json) {
        ab_tiled_read_world(load, root, model);
    } else if (doc_is(root, DOC_LDTK_PROJECT) && root->json) {
        ab_ldtk_read(load, root, model);
    } else if (doc_is(root, DOC_CSV) && root->content) {
        ab_csv_read(load, root, model);
    } else if (doc_is(root, DOC_LDTK_LEVEL)) {
        ab_load_fail(
            load, NULL, ABUT_BAD_DATA,
            "this LDtk level's values and tiles are defined in its project: open the .ldtk "
            "file, and choose the level \"%.48s\"",
            ab_doc_text(root, "identifier", ""));
    } else {
        ab_load_fail(load, NULL, ABUT_BAD_DATA, "not a level: it holds a \"%.40s\"", root->kind);
    }
    ab_check_room_found(load, model);
}

static void free_working_memory(load_state *load) {
    const abut_allocator *allocator = &load->desc.allocator;
    ab_release_shapes_from(&load->rule_shapes, 0);
    ab_buffer_free(allocator, &load->rule_shapes);
    ab_buffer_free(allocator, &load->warnings);
    ab_buffer_free(allocator, &load->files);
    arena_free(allocator, &load->scratch);
    ab_json_release_all(load);
}

// `bytes` is the content of the level's own file, or null to read that file from `path`.
static abut_level *load_level(const char *path, const abut_bytes *bytes, const abut_load_desc *desc,
                              abut_error *error) {
    load_state load = {.path = path ? path : "level", .use_disk = !bytes};
    if (desc) {
        load.desc = *desc;
    }
    load.desc.scale = load.desc.scale == 0 ? 1 : load.desc.scale;
    if (!bytes && (!path || !*path)) {
        load.path = "level";
        ab_load_fail(&load, NULL, ABUT_BAD_ARGUMENT, "the path is null or empty");
    }
    check_desc(&load);

    model_level model = {0};
    abut_level built = {.allocator = load.desc.allocator};
    const doc_node *root = load_ok(&load) ? open_level_file(&load, bytes) : NULL;
    if (root) {
        ab_read_rules_file(&load);
        ab_tiled_read_named_project(&load);
    }
    if (root && load_ok(&load)) {
        fill_model(&load, root, &model);
    }
    if (root && load_ok(&load)) {
        ab_level_build(&load, &model, &built);
    }
    free_working_memory(&load);
    if (load.baked) {
        arena_free(&built.allocator, &load.level_arena);
        return load.baked;
    }

    abut_level *level =
        load_ok(&load) ? ab_arena_take(&load, &load.level_arena, 1, sizeof *level) : NULL;
    built.memory = load.level_arena;
    if (level) {
        *level = built;
        return level;
    }
    level_free(built);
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
