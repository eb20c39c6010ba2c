// Resolves each object's template, then projects its position to pixels. A plain object's shape is
// projected too, but a tile object's image stays upright. This file is part of the recursion that
// templates.c describes.
#include "load/tiled/objects.h"

#include "load/common/memory.h"
#include "load/tiled/object_attributes.h"
#include "load/tiled/project_file.h"
#include "load/tiled/templates.h"
#include "load/tiled/tile_objects.h"

model_object *ab_tiled_read_objects(load_state *load, const doc_node *group,
                                    const tiled_object_context *context, size_t *count) {
    model_object *objects = ab_scratch_new(load, ab_doc_count(group, "object"), sizeof *objects);
    const doc_node *node = objects ? ab_doc_child(group, "object") : NULL;
    for (; node && load_ok(load); node = ab_doc_next(node)) {
        tiled_object resolved = ab_tiled_resolve_template(load, node, context->tilesets);
        model_object *object = &objects[(*count)++];
        *object = resolved.model;
        object->hidden |= context->hidden;
        object->at = vec_add(context->projection.origin,
                             basis_apply(&context->projection.basis, object->at));
        if (!resolved.tile_ref.tileset) {
            object->projection = context->projection.basis;
        } else if (context->grid) {
            ab_tiled_make_tile_object(load, context->grid, context->palette, resolved.tile_ref,
                                      object);
        } else {
            object->shape_error = "a tile cannot be the shape of a tile";
        }
        object->properties =
            ab_tiled_add_defaults(load, node, object->class_name, "object", object->properties);
    }
    return objects;
}
