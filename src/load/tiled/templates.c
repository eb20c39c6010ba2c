// Reads each template file once, and copies its object for every use.
//
// The format is recursive, and so is the code. A template's object may name another template. A
// template may also name a tileset (read_tilesets.c), whose tiles' shapes are objects (objects.c)
// that may name templates. external_files.c detects cycles and limits the depth.
#include "load/tiled/templates.h"

#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/tiled/external_files.h"
#include "load/tiled/read_tilesets.h"

static void *read_template_file(load_state *load, const doc_node *root) {
    const doc_node *node = ab_doc_child(root, "object");
    if (!node) {
        ab_load_fail(load, root, ABUT_BAD_DATA, "the template has no object");
        return NULL;
    }
    tiled_tilesets tilesets = ab_tiled_read_tilesets(load, root);
    tiled_object *object = ab_scratch_new(load, 1, sizeof *object);
    if (object) {
        *object = ab_tiled_resolve_template(load, node, tilesets);
    }
    return object;
}

// Returns a copy of the object in the node's template, or a zeroed object if there is no template.
static tiled_object copy_template_object(load_state *load, const doc_node *node) {
    const char *path = ab_doc_text(node, "template", "");
    const tiled_object *base =
        *path ? ab_tiled_read_external(load, node, path, "template", read_template_file) : NULL;
    if (!base) {
        return (tiled_object){0};
    }
    ab_count_copies(load, node,
                    ab_object_shape_copy_cost(&base->model) + ab_text_copy_cost(base->model.name) +
                        ab_text_copy_cost(base->model.class_name));
    return *base;
}

tiled_object ab_tiled_resolve_template(load_state *load, const doc_node *node,
                                       tiled_tilesets tilesets) {
    tiled_object object = copy_template_object(load, node);
    ab_tiled_read_object_attributes(load, node, tilesets, &object);
    return object;
}
