// Looks up the project's definitions, and allocates layers and chunks in the scratch arena.
#include "load/ldtk/reader.h"

#include "load/common/memory.h"
#include "load/io/read_file.h"
#include "load/parse/json_values.h"

void ab_ldtk_read_project_definitions(ldtk_reader *reader, const doc_node *project) {
    load_state *load = reader->load;
    json_t *all = json_object_get(project->json, "defs");
    const doc_node *node = all ? ab_json_node(load, project, "defs", all, NULL) : NULL;
    reader->layers = ab_ldtk_read_definitions(load, node, "layers", "layer definition");
    reader->entities = ab_ldtk_read_definitions(load, node, "entities", "entity definition");
    reader->tilesets = ab_ldtk_read_definitions(load, node, "tilesets", "tileset");
    for (size_t i = 0; i < reader->tilesets.count; i++) {
        const doc_node *tileset = reader->tilesets.items[i].node;
        ab_note_unread_file(load, tileset, ab_doc_text(tileset, "relPath", NULL));
    }
}

ldtk_definition *ab_ldtk_definition_of(ldtk_reader *reader, ldtk_definitions among,
                                       const doc_node *node, const char *key) {
    ldtk_definition *found = ab_ldtk_find_definition(among, json_object_get(node->json, key));
    return found ? found : &reader->unknown;
}

model_layer *ab_ldtk_add_layer(ldtk_reader *reader, const model_layer *model) {
    model_layer *layer =
        load_ok(reader->load) ? ab_scratch_new(reader->load, 1, sizeof *layer) : NULL;
    if (layer) {
        *layer = *model;
        ab_append_layer(reader->load, reader->level, &reader->end, layer);
    }
    return load_ok(reader->load) ? layer : NULL;
}

uint32_t *ab_ldtk_add_cells(load_state *load, model_layer *layer, abut_cell_range range) {
    model_chunk *chunk = layer ? ab_scratch_new(load, 1, sizeof *chunk) : NULL;
    if (!chunk) {
        return NULL;
    }
    *chunk = (model_chunk){.location = layer->location, .range = range, .next = layer->chunks};
    layer->chunks = chunk;
    chunk->cells =
        ab_scratch_new(load, (size_t)range.width * (size_t)range.height, sizeof(uint32_t));
    return chunk->cells;
}
