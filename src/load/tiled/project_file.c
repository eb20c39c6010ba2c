// Reads the project when a class is first met, and flattens each class's members when it is first
// used. A member may be of another class, so flattening is recursive.
#include "load/tiled/project_file.h"

#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/common/warnings.h"
#include "load/parse/json_properties.h"
#include "load/parse/json_values.h"
#include "load/parse/parse_file.h"
#include "load/tiled/properties.h"

typedef struct tiled_class {
    json_t *json; // Its entry in "propertyTypes". Null for an object type of Tiled 1.8 or earlier.
    bool is_flattened;
    model_properties defaults;
} tiled_class;

typedef struct tiled_project {
    const doc_node *root; // Null if there is no project.
    json_t *indices;      // Maps each class's name to its index in `classes`.
    tiled_class *classes;
    int depth; // How many classes are being flattened, one inside another.
} tiled_project;

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// Returns the new class, or null if an earlier one has that name.
static tiled_class *add_class(load_state *load, tiled_project *project, const char *name) {
    size_t index = json_object_size(project->indices);
    if (json_object_get(project->indices, name)) {
        return NULL;
    }
    if (json_object_set_new_nocheck(project->indices, name, json_integer((json_int_t)index)) != 0) {
        ab_load_out_of_memory(load);
        return NULL;
    }
    return &project->classes[index];
}

// Before Tiled 1.9, classes were "object types", in an XML file that the project names.
static void add_object_type(load_state *load, tiled_project *project, const doc_node *type) {
    tiled_class *added = add_class(load, project, ab_doc_text(type, "name", ""));
    model_property *items = ab_scratch_new(load, ab_doc_count(type, "property"), sizeof *items);
    if (!added || !items) {
        return;
    }
    *added = (tiled_class){.is_flattened = true, .defaults.items = items};
    for (const doc_node *node = ab_doc_child(type, "property"); node; node = ab_doc_next(node)) {
        items[added->defaults.count++] = (model_property){.name = ab_doc_text(node, "name", ""),
                                                          .value = ab_doc_text(node, "default", ""),
                                                          .is_default = true};
    }
}

static void list_classes(load_state *load, tiled_project *project) {
    json_t *types = json_object_get(project->root->json, "propertyTypes");
    const char *old_path = text_of(project->root->json, "objectTypesFile");
    const doc_node *old_types = NULL;
    if (*old_path && load_ok(load)) {
        old_types = ab_parse_referenced_file(load, project->root, old_path, "objecttypes");
        ab_skip_failed_file(load);
    }
    project->indices = ab_json_hold(load, json_object());
    project->classes = ab_scratch_new(
        load, json_array_size(types) + ab_doc_count(old_types, "objecttype"), sizeof(tiled_class));
    for (size_t i = 0; i < json_array_size(types) && load_ok(load); i++) {
        json_t *type = json_array_get(types, i);
        tiled_class *added = strcmp(text_of(type, "type"), "class") == 0
                                 ? add_class(load, project, text_of(type, "name"))
                                 : NULL;
        if (added) {
            added->json = type;
        }
    }
    for (const doc_node *type = ab_doc_child(old_types, "objecttype"); type && load_ok(load);
         type = ab_doc_next(type)) {
        add_object_type(load, project, type);
    }
}

static const doc_node *find_project(load_state *load) {
    const char *path = NULL;
    size_t count = ab_find_file_above(load, ".tiled-project", &path);
    if (count > 1) {
        ab_load_warn(load, NULL,
                     "its classes are taken from %.200s, but that folder has %zu projects; to "
                     "settle it, set project",
                     path, count);
    }
    doc_node *referrer =
        count > 0 && load_ok(load) ? ab_scratch_new(load, 1, sizeof *referrer) : NULL;
    if (!referrer) {
        return NULL;
    }
    *referrer = (doc_node){.kind = "", .path = load->path};
    const doc_node *root = ab_parse_referenced_file(load, referrer, path, DOC_PROJECT);
    ab_skip_failed_file(load);
    return root;
}

static tiled_project *project_of(load_state *load) {
    if (load->project || !load_ok(load)) {
        return load->project;
    }
    tiled_project *project = load->project = ab_scratch_new(load, 1, sizeof *project);
    if (project) {
        project->root = load->desc.project
                            ? ab_parse_settings_file(load, load->desc.project, DOC_PROJECT)
                            : find_project(load);
    }
    if (project && project->root) {
        list_classes(load, project);
    }
    return project;
}

void ab_tiled_read_named_project(load_state *load) {
    if (load->desc.project) {
        project_of(load);
    }
}

static bool is_for_use(const tiled_class *found, const char *use) {
    const json_t *uses = json_object_get(found->json, "useAs");
    for (size_t i = 0; i < json_array_size(uses); i++) {
        const char *listed = json_string_value(json_array_get(uses, i));
        if (listed && strcmp(listed, use) == 0) {
            return true;
        }
    }
    return !uses;
}

static model_properties add_value_defaults(load_state *load, const doc_node *owner,
                                           model_properties properties);

static void flatten_class(load_state *load, tiled_project *project, tiled_class *found) {
    // This is set first, so that a class that contains itself finds no defaults there.
    found->is_flattened = true;
    if (project->depth == ABUT_LOAD_MAX_DEPTH) {
        ab_load_fail(load, project->root, ABUT_OVER_LIMIT,
                     "classes nest past the limit of %d levels", ABUT_LOAD_MAX_DEPTH);
    }
    const json_t *members = json_object_get(found->json, "members");
    load_buffer flat = {0};
    for (size_t i = 0; i < json_array_size(members) && load_ok(load); i++) {
        const json_t *member = json_array_get(members, i);
        const char *name = text_of(member, "name");
        if (strcmp(text_of(member, "type"), "class") == 0) {
            model_property value = {
                .name = name, .value = "", .value_class = text_of(member, "propertyType")};
            ab_buffer_add(load, &flat, &value, sizeof value);
        }
        ab_add_json_property(load, &flat, name, json_object_get(member, "value"));
    }
    project->depth++;
    found->defaults = add_value_defaults(load, project->root, ab_finish_properties(load, &flat));
    project->depth--;
    for (size_t i = 0; i < found->defaults.count; i++) {
        found->defaults.items[i].is_default = true;
    }
}

// `use` is null for a class value.
static model_properties defaults_of(load_state *load, const char *class_name, const char *use) {
    tiled_project *project = class_name && *class_name ? project_of(load) : NULL;
    const json_t *index = project ? json_object_get(project->indices, class_name) : NULL;
    tiled_class *found =
        index && load_ok(load) ? &project->classes[json_integer_value(index)] : NULL;
    if (!found || (use && !is_for_use(found, use))) {
        return (model_properties){0};
    }
    if (!found->is_flattened) {
        flatten_class(load, project, found);
    }
    return found->defaults;
}

// Appends the defaults of a class value to `all`, with names like "value.member".
static void add_members(load_state *load, const doc_node *owner, model_property value,
                        load_buffer *all) {
    model_properties members = defaults_of(load, value.value_class, NULL);
    ab_count_copies(load, owner,
                    ab_properties_copy_cost(members) +
                        members.count * ab_text_copy_cost(value.name));
    for (size_t i = 0; i < members.count && load_ok(load); i++) {
        model_property member = {.name =
                                     ab_tiled_member_name(load, value.name, members.items[i].name),
                                 .value = members.items[i].value,
                                 .is_default = true};
        ab_buffer_add(load, all, &member, sizeof member);
    }
}

// Replaces each entry that stands for a class value with that class's defaults.
static model_properties add_value_defaults(load_state *load, const doc_node *owner,
                                           model_properties properties) {
    size_t values = 0;
    for (size_t i = 0; i < properties.count; i++) {
        values += properties.items[i].value_class != NULL;
    }
    if (values == 0) {
        return properties;
    }
    load_buffer own = {0}, defaults = {0};
    for (size_t i = 0; i < properties.count && load_ok(load); i++) {
        if (properties.items[i].value_class) {
            add_members(load, owner, properties.items[i], &defaults);
        } else {
            ab_buffer_add(load, &own, &properties.items[i], sizeof *properties.items);
        }
    }
    model_properties kept = ab_finish_properties(load, &own);
    return ab_tiled_inherit_properties(load, owner, kept, ab_finish_properties(load, &defaults));
}

model_properties ab_tiled_add_defaults(load_state *load, const doc_node *owner,
                                       const char *class_name, const char *use,
                                       model_properties properties) {
    properties =
        ab_tiled_inherit_properties(load, owner, properties, defaults_of(load, class_name, use));
    return add_value_defaults(load, owner, properties);
}
