// Reads each property by its name. A property that is true counts as a tag, which is also how
// LDtk's tags arrive. A member of a class value, such as "body.solid", counts by its own name.
#include "load/solid/markings.h"

#include "load/common/warnings.h"

// The properties that say whether one face stops bodies.
static const struct {
    const char *name;
    uint32_t face;
} face_properties[] = {{"collideup", ABUT_TOP},
                       {"collidedown", ABUT_BOTTOM},
                       {"collideleft", ABUT_LEFT},
                       {"collideright", ABUT_RIGHT}};

// How much a sense says about collision. Of a thing's class and tags, the one that says most
// counts.
static int weight_of(name_sense sense) {
    static const name_sense rising[] = {
        SENSE_GENERIC, SENSE_DECORATION,  SENSE_OVERLAY, SENSE_BACKDROP,       SENSE_GROUND,
        SENSE_PROP,    SENSE_SLOPE,       SENSE_SPECIAL, SENSE_LIQUID,         SENSE_ACTOR,
        SENSE_OPEN,    SENSE_PLATFORM,    SENSE_WALL,    SENSE_SOME_COLLISION, SENSE_COLLISION,
        SENSE_ONE_WAY, SENSE_NO_COLLISION};
    int weight = sizeof rising / sizeof *rising;
    while (weight > 0 && rising[weight - 1] != sense) {
        weight--;
    }
    return weight;
}

static void add_label(markings *marks, const char *label, name_sense sense) {
    sense = sense == SENSE_PASS_THROUGH ? SENSE_SPECIAL : sense; // In doubt if it is solid.
    if (sense == SENSE_ONE_WAY) {
        marks->faces.off |= ABUT_PLANK;
        marks->has_faces_or_gaps = true;
    }
    if (sense == SENSE_SPECIAL || sense == SENSE_LIQUID) {
        marks->special_label = label;
    }
    if (weight_of(sense) > weight_of(marks->sense)) {
        marks->sense = sense;
        marks->label = label;
    }
}

static void add_class(markings *marks, const char *class_name) {
    if (class_name && *class_name) {
        add_label(marks, class_name, ab_read_name(class_name).sense);
    }
}

// The first solidity property wins.
static void state_solidity(markings *marks, bool solid) {
    marks->solid = marks->solid ? marks->solid : solid ? TRUTH_YES : TRUTH_NO;
}

static double *gap_named(abut_gaps *gaps, const char *name) {
    static const char *const names[] = {"top", "bottom", "left", "right"};
    double *const sides[] = {&gaps->top, &gaps->bottom, &gaps->left, &gaps->right};
    for (size_t i = 0; i < 4; i++) {
        if (ab_text_matches_word(name, names[i])) {
            return sides[i];
        }
    }
    return NULL;
}

// Each read_ function below returns false if the property's value is not one that it can have.

static bool read_gap(model_property property, markings *marks) {
    double *gap = gap_named(&marks->gaps, property.name), pixels = 0;
    // A tag such as "Top" is not a gap.
    if (!gap || strcmp(property.value, "true") == 0) {
        return true;
    }
    if (!ab_text_number(property.value, &pixels) || pixels < 0) {
        return false;
    }
    *gap = pixels;
    marks->has_faces_or_gaps = true;
    return true;
}

static bool read_face(uint32_t face, text_truth stops, markings *marks) {
    marks->faces.off |= stops == TRUTH_NO ? face : 0;
    marks->faces.on |= stops == TRUTH_YES ? face : 0;
    marks->has_faces_or_gaps |= stops != TRUTH_UNKNOWN;
    return stops != TRUTH_UNKNOWN;
}

// Reads a solidity property whose value is a word, such as collision = "one-way".
static bool read_solidity_word(const char *value, markings *marks) {
    name_sense sense = ab_read_name(value).sense;
    bool solid = sense == SENSE_COLLISION || sense == SENSE_WALL || sense == SENSE_PLATFORM ||
                 sense == SENSE_ONE_WAY || sense == SENSE_GROUND ||
                 ab_text_matches_word(value, "full") || ab_text_matches_word(value, "block");
    if (!solid && sense != SENSE_OPEN && sense != SENSE_NO_COLLISION) {
        return false;
    }
    state_solidity(marks, solid);
    add_label(marks, value, sense);
    return true;
}

// Whether a property's value is a kind of class: that of "type", or an item of a list of "tags".
static bool holds_a_class(const char *name) {
    static const char *const names[] = {"type", "kind", "tiletype", "collisiontype", "tags"};
    char start[16] = "";
    size_t length = strcspn(name, ".");
    memcpy(start, name, length < sizeof start ? length : 0);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (ab_text_matches_word(start, names[i])) {
            return !name[length] || text_is_digit(name[length + 1]);
        }
    }
    return false;
}

// Whether a true property of this sense says what its owner is. Others may say something else:
// "enemies" may be who is stopped, and "back" the way that it faces.
static bool can_be_a_tag(name_sense sense) {
    return sense == SENSE_SOME_COLLISION || sense == SENSE_WALL || sense == SENSE_PLATFORM ||
           sense == SENSE_OPEN || sense == SENSE_LIQUID || sense == SENSE_SPECIAL ||
           sense == SENSE_PASS_THROUGH;
}

// Reads a property with a name like "collides". `is_sure` says that the name has nothing else in
// it.
static bool read_solidity(model_property property, bool is_sure, markings *marks) {
    text_truth truth = ab_text_truth(property.value);
    if (!*property.value) {
        marks->has_bare_flag |= is_sure && !property.is_default;
    } else if (!truth) {
        return read_solidity_word(property.value, marks) || !is_sure;
    } else if (is_sure || !text_is_digit(*property.value)) { // Not "collision_mask" = 1.
        state_solidity(marks, truth == TRUTH_YES);
    }
    return true;
}

// A class's default of false says nothing, since the designer did not choose it for this thing.
static bool read_one_way(model_property property, const char *name, markings *marks) {
    text_truth truth = ab_text_truth(property.value);
    if (truth == TRUTH_YES || (!*property.value && !property.is_default)) {
        add_label(marks, name, SENSE_ONE_WAY);
        marks->has_one_way_property |= !property.is_default;
    } else if (truth == TRUTH_NO && !property.is_default) {
        marks->faces.on |= ABUT_PLANK;
    }
    return truth || !*property.value;
}

static bool read_property(model_property property, markings *marks) {
    const char *dot = strrchr(property.name, '.'), *name = dot ? dot + 1 : property.name;
    text_truth truth = ab_text_truth(property.value);
    for (size_t i = 0; i < sizeof face_properties / sizeof *face_properties; i++) {
        if (ab_text_matches_word(name, face_properties[i].name)) {
            return read_face(face_properties[i].face, truth, marks);
        }
    }
    if (holds_a_class(property.name)) {
        add_class(marks, property.value);
        return true;
    }
    // When these are true they may mean "can be stood on", or "can be jumped through".
    if (truth == TRUTH_NO &&
        (ab_text_matches_word(name, "walkable") || ab_text_matches_word(name, "passable"))) {
        state_solidity(marks, true);
    }
    name_reading reading = ab_read_name(name);
    name_sense sense = reading.plain ? reading.sense : SENSE_UNKNOWN;
    if (sense == SENSE_COLLISION) {
        // "col" is short for collision, but also for column and colour.
        return read_solidity(property, !reading.has_noun && strlen(name) > strlen("coll"), marks);
    }
    if (sense == SENSE_ONE_WAY) {
        return read_one_way(property, name, marks);
    }
    if (truth == TRUTH_YES && sense == SENSE_NO_COLLISION) {
        state_solidity(marks, false);
    } else if (truth == TRUTH_YES && can_be_a_tag(sense) &&
               !(reading.has_noun && text_is_digit(*property.value))) {
        add_label(marks, name, sense);
    }
    return true;
}

static markings read_markings(load_state *load, const doc_node *location, const char *class_name,
                              model_properties properties, bool allow_gaps) {
    markings marks = {0};
    add_class(&marks, class_name);
    for (size_t i = 0; i < properties.count; i++) {
        model_property property = properties.items[i];
        const char *wanted = allow_gaps && !read_gap(property, &marks) ? "a gap of 0 or more pixels"
                             : !read_property(property, &marks)        ? "true or false"
                                                                       : NULL;
        if (wanted) {
            ab_load_warn(load, location, "property \"%.40s\" is ignored: \"%.40s\" is not %s",
                         property.name, property.value, wanted);
        }
    }
    return marks;
}

// Settles what one thing's markings say against each other. one_way = false outranks a class or a
// name. one_way = true beside solid = false means "a plank, and not a block".
static markings finished(markings marks) {
    if ((marks.faces.on & ABUT_PLANK) == ABUT_PLANK) {
        marks.faces.off &= ~(uint32_t)ABUT_PLANK;
    } else if (marks.has_one_way_property && marks.solid == TRUTH_NO) {
        marks.solid = TRUTH_YES;
    }
    return marks;
}

markings ab_layer_markings(load_state *load, const model_layer *layer) {
    markings marks =
        read_markings(load, layer->location, layer->class_name, layer->properties, false);
    name_sense sense = layer->is_painted ? SENSE_DECORATION : ab_read_name(layer->name).sense;
    // A layer that may be one-way is in doubt if it is passable.
    add_label(&marks, layer->name, sense == SENSE_PASS_THROUGH ? SENSE_PROP : sense);
    if (marks.has_bare_flag) {
        state_solidity(&marks, true);
    }
    return finished(marks);
}

markings ab_tile_markings(load_state *load, const model_tile *tile) {
    return finished(read_markings(load, tile->location, tile->class_name, tile->properties, true));
}

markings ab_object_markings(load_state *load, const model_object *object) {
    markings marks =
        read_markings(load, object->location, object->class_name, object->properties, false);
    // An object's name is free text, such as "wall by the ladder", so only a plain one counts.
    name_reading name = ab_read_name(object->name);
    if (name.plain && name.sense != SENSE_GENERIC) {
        add_label(&marks, object->name, name.sense);
    }
    if (marks.has_bare_flag) {
        state_solidity(&marks, true);
    }
    marks.has_faces_or_gaps |= ab_tile_gaps(object->tile, &marks.gaps);
    return finished(marks);
}

bool ab_tile_gaps(const model_tile *tile, abut_gaps *gaps) {
    markings marks = {0};
    for (size_t i = 0; tile && i < tile->properties.count; i++) {
        read_gap(tile->properties.items[i], &marks);
    }
    *gaps = marks.gaps;
    return has_gaps(*gaps);
}
