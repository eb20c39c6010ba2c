// A CSV grid: where it starts, how large it is, and which tile each value is.
#include "load/csv/lines.h"
#include "load/io/json_values.h"
#include "load/io/text.h"
#include "load/rooms.h"

#include <math.h>

enum {
    MAX_TITLE_LINES = 64, // Past these, text is not taken for a grid.
    MAX_NAMES = 65536,
    FLAG_SHIFT = 28 // Tiled's four flags lie above this bit.
};

typedef struct csv_row {
    size_t fields;
    size_t filled; // The column of the last field that is not empty.
    size_t numbers, words;
    bool holds_minus_one;
} csv_row;

typedef struct csv_reader {
    load_state *load;
    doc_node place;
    csv_line first;       // The grid's first row.
    char delimiter;       // Of its first row of numbers.
    size_t width, fields; // The most that any row has filled, and has at all.
    size_t height;
    size_t widest_line;
    bool holds_minus_one;
    bool has_gaps; // A row with values has empty fields too.
    double empty;
    uint32_t highest_id;
    model_palette *palette;
    json_t *names; // The number of each, from 1.
} csv_reader;

static csv_row survey(const csv_line *line) {
    csv_row row = {0};
    for (csv_field field = {0}; ab_csv_next_field(line, &field); row.fields++) {
        row.filled = field.kind == FIELD_EMPTY ? row.filled : field.column;
        row.numbers += field.kind == FIELD_NUMBER;
        row.words += field.kind == FIELD_WORD;
        row.holds_minus_one |= field.kind == FIELD_NUMBER && field.value == -1;
    }
    return row;
}

static const doc_node *place_of(csv_reader *reader, const csv_line *line) {
    reader->place.line = line->number;
    return &reader->place;
}

// The first line that is mostly numbers, or else the first that starts with one.
static bool find_numbers(csv_reader *reader, const char *text, csv_line *found) {
    bool any = false;
    size_t titles = 0;
    for (csv_line line = {.rest = text}; titles < MAX_TITLE_LINES && ab_csv_next_line(&line);) {
        csv_row row = survey(&line);
        csv_field field = {0};
        ab_csv_next_field(&line, &field);
        if (*line.start == '{' || *line.start == '<') {
            ab_load_fail(reader->load, place_of(reader, &line), ABUT_BAD_DATA,
                         "JSON or XML starts here, but other text comes before it");
            return false;
        }
        bool is_prose = line.delimiter == ' ' && row.words > 0;
        if (!is_prose && (row.numbers > row.words || row.holds_minus_one)) {
            *found = line;
            return true;
        }
        if (!any && field.kind == FIELD_NUMBER) {
            *found = line;
            any = true;
        }
        // A row of Tiled's names may be as common as a row of numbers.
        titles += row.filled > 0 && (is_prose || row.filled == 1);
    }
    return any;
}

// A header's words differ from each other and from all below. The names of tiles come again.
static bool first_word_recurs(csv_line line) {
    csv_field first = {0};
    ab_csv_next_field(&line, &first);
    for (size_t lines = 0; lines < MAX_TITLE_LINES; lines++) {
        for (csv_field field = {0}; ab_csv_next_field(&line, &field);) {
            if (field.kind == FIELD_WORD && field.text != first.text &&
                field.length == first.length && memcmp(field.text, first.text, first.length) == 0) {
                return true;
            }
        }
        if (!ab_csv_next_line(&line)) {
            break;
        }
    }
    return false;
}

// Finds the first row, and returns whether a title came before it. A line that has the form of a
// row is one, so that a slip in the first row is reported and not passed over.
static bool skip_titles(csv_reader *reader, const char *text, const csv_line *numbers) {
    csv_row model = survey(numbers);
    size_t titles = 0;
    csv_line line = {.rest = text};
    ab_csv_next_line(&line);
    reader->first = line;
    while (line.number < numbers->number) {
        csv_row row = survey(&line);
        bool fits = line.delimiter == numbers->delimiter && row.filled == model.filled;
        if (fits && titles < MAX_TITLE_LINES &&
            (row.numbers > 0 ? line.delimiter != ' ' || row.filled > 2 : first_word_recurs(line))) {
            break;
        }
        ab_csv_next_line(&line);
        if (row.filled > 0) {
            reader->first = line;
            titles++;
        }
    }
    return titles > 0;
}

// A line of bare delimiters is a row of empty cells if it is as wide as the grid.
static bool is_row(const csv_reader *reader, const csv_line *line, csv_row row) {
    return row.filled > 0 || (line->delimiter == reader->delimiter && row.fields >= reader->width);
}

static void measure_width(csv_reader *reader) {
    csv_line line = reader->first;
    size_t rows = 0, fewest = SIZE_MAX;
    do {
        csv_row row = survey(&line);
        if (row.filled > reader->width) {
            reader->width = row.filled;
            reader->widest_line = line.number;
        }
        if (row.filled > 0) {
            size_t values = row.numbers + row.words;
            reader->fields = row.fields > reader->fields ? row.fields : reader->fields;
            fewest = values < fewest ? values : fewest;
            rows++;
        }
        reader->holds_minus_one |= row.holds_minus_one;
        if ((uint64_t)rows * reader->width > ABUT_LOAD_MAX_CELLS) {
            ab_load_fail(reader->load, place_of(reader, &line), ABUT_OVER_LIMIT,
                         "the grid is past the limit of %d cells", ABUT_LOAD_MAX_CELLS);
        }
    } while (load_ok(reader->load) && ab_csv_next_line(&line));
    reader->has_gaps = fewest < reader->width;
}

// A row may end in empty fields, but then it has as many as the others, or it has lost a value.
static void measure_height(csv_reader *reader) {
    csv_line line = reader->first, short_line = {0};
    size_t rows = 0, short_rows = 0, short_width = 0;
    do {
        csv_row row = survey(&line);
        rows += is_row(reader, &line, row);
        reader->height = row.filled > 0 || reader->has_gaps ? rows : reader->height;
        if (row.filled > 0 && row.filled < reader->width && row.fields < reader->fields &&
            short_rows++ == 0) {
            short_line = line;
            short_width = row.filled;
        }
    } while (ab_csv_next_line(&line));
    if (2 * short_rows > rows) {
        reader->place.line = reader->widest_line;
        ab_load_fail(reader->load, &reader->place, ABUT_BAD_DATA,
                     "column %zu: the row has %zu values, but line %zu has %zu", short_width + 1,
                     reader->width, short_line.number, short_width);
    } else if (short_rows > 0) {
        ab_load_fail(reader->load, place_of(reader, &short_line), ABUT_BAD_DATA,
                     "column %zu: the row has %zu values, but line %zu has %zu", short_width + 1,
                     short_width, reader->widest_line, reader->width);
    }
}

static void bad_value(csv_reader *reader, const csv_line *line, const csv_field *field,
                      const char *cause) {
    ab_load_fail(reader->load, place_of(reader, line), ABUT_BAD_DATA, "column %zu: \"%.*s\" %s",
                 field->column, field->length < 32 ? (int)field->length : 32, field->text, cause);
}

// Ids count from 1. If the empty value could be one, 0 takes its place; else all move up by one.
static uint32_t number_cell(csv_reader *reader, const csv_line *line, const csv_field *field) {
    double value = field->value;
    if (value == reader->empty) {
        return 0;
    }
    if (value != floor(value) || value < INT32_MIN || value > UINT32_MAX) {
        bad_value(reader, line, field, "is not a whole number of 32 bits");
        return 0;
    }
    uint32_t bits = (uint32_t)(int64_t)value, id = bits & ((1U << FLAG_SHIFT) - 1);
    if (reader->empty < 0 || reader->empty > ABUT_CELL_ID) {
        id++;
    } else if (id == 0) {
        id = (uint32_t)reader->empty;
    }
    if (id > ABUT_CELL_ID) {
        bad_value(reader, line, field, "is not a tile id; if it means empty, set csv_empty");
        return 0;
    }
    reader->highest_id = id > reader->highest_id ? id : reader->highest_id;
    return id ? id | (bits & (ABUT_CELL_FLIP_X | ABUT_CELL_FLIP_Y | ABUT_CELL_FLIP_DIAGONAL)) : 0;
}

// Until the highest id is known, a name's cell holds its number and this mark.
static const uint32_t named_mark = ABUT_CELL_TURN_120;

// Tiled writes a tile's name in place of its id. In any other grid a word is a slip.
static uint32_t name_cell(csv_reader *reader, const csv_line *line, const csv_field *field) {
    load_state *load = reader->load;
    unsigned char initial = (unsigned char)*field->text;
    if (reader->empty != -1 || initial < 'A') {
        bad_value(reader, line, field, "is not a number");
        return 0;
    }
    json_int_t number =
        json_integer_value(json_object_getn(reader->names, field->text, field->length));
    if (number > 0) {
        return named_mark | (uint32_t)number;
    }
    if (reader->palette->tile_count == MAX_NAMES) {
        ab_load_fail(load, place_of(reader, line), ABUT_OVER_LIMIT, "past the limit of %d names",
                     MAX_NAMES);
        return 0;
    }
    model_tile *tile = ab_load_new(load, 1, sizeof *tile);
    const char *name = ab_arena_text(load, &load->scratch, field->text, field->length);
    number = (json_int_t)reader->palette->tile_count + 1;
    if (!tile || !name || json_object_set_new_nocheck(reader->names, name, json_integer(number))) {
        ab_load_out_of_memory(load);
        return 0;
    }
    abut_vec size = load->desc.csv_tile_size;
    *tile = (model_tile){.id = (uint32_t)number,
                         .class_name = name,
                         .image_size = size,
                         .scale = {1, 1},
                         .box = size,
                         .next = reader->palette->tiles};
    reader->palette->tiles = tile;
    if (++reader->palette->tile_count == 1 && !load->desc.has_csv_empty) {
        ab_load_warn(load, place_of(reader, line),
                     "column %zu: \"%.32s\" is not a number, so words are read as names of tiles",
                     field->column, name);
    }
    return named_mark | (uint32_t)number;
}

static void number_names(csv_reader *reader, uint32_t *cells) {
    model_palette *palette = reader->palette;
    if (palette->tile_count > ABUT_CELL_ID - reader->highest_id) {
        ab_load_fail(reader->load, NULL, ABUT_OVER_LIMIT,
                     "its names take the ids past the limit of %u", ABUT_CELL_ID);
    }
    for (model_tile *tile = palette->tiles; tile; tile = tile->next) {
        tile->id += reader->highest_id;
    }
    for (size_t i = 0; palette->tiles && i < reader->width * reader->height; i++) {
        cells[i] = cells[i] & named_mark ? (cells[i] ^ named_mark) + reader->highest_id : cells[i];
    }
    palette->lowest_id = 1;
    palette->highest_id = reader->highest_id + (uint32_t)palette->tile_count;
}

static void read_cells(csv_reader *reader, uint32_t *cells) {
    csv_line line = reader->first;
    size_t y = 0;
    do {
        csv_row row = {0};
        for (csv_field field = {0}; load_ok(reader->load) && ab_csv_next_field(&line, &field);
             row.fields++) {
            if (field.kind != FIELD_EMPTY) {
                row.filled = field.column;
                cells[y * reader->width + field.column - 1] =
                    field.kind == FIELD_NUMBER ? number_cell(reader, &line, &field)
                                               : name_cell(reader, &line, &field);
            }
        }
        y += is_row(reader, &line, row);
    } while (y < reader->height && load_ok(reader->load) && ab_csv_next_line(&line));
    number_names(reader, cells);
}

static void check_tile_size(load_state *load) {
    abut_vec size = load->desc.csv_tile_size;
    if (size.x == 0 && size.y == 0) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT,
                     "a CSV grid does not say how large its cells are: set csv_tile_size");
    } else if (!(size.x > 0 && size.y > 0 && isfinite(size.x) && isfinite(size.y))) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "csv_tile_size: must be finite and above 0");
    }
}

// Refuses most grids that are too large without reading their fields. It counts no more than is
// there.
static bool may_fit(load_state *load, const csv_line *numbers) {
    int32_t rows = 1;
    for (const char *at = numbers->rest; *at; at += strspn(at, "\r\n \t")) {
        rows += text_is_digit(*at) || *at == '-';
        at += strcspn(at, "\r\n");
    }
    ab_count_cells(load, NULL, (int32_t)survey(numbers).filled, rows);
    load->cells_counted = 0;
    return load_ok(load);
}

static bool measure(csv_reader *reader, const char *text) {
    load_state *load = reader->load;
    csv_line numbers;
    if (!find_numbers(reader, text, &numbers)) {
        ab_load_fail(load, NULL, ABUT_BAD_DATA, NOT_A_LEVEL);
        return false;
    }
    check_tile_size(load);
    if (!may_fit(load, &numbers)) {
        return false;
    }
    reader->delimiter = numbers.delimiter;
    bool titled = skip_titles(reader, text, &numbers);
    measure_width(reader);
    // A spreadsheet saves the blank line under a title as bare delimiters.
    while (titled && !reader->has_gaps && survey(&reader->first).filled == 0) {
        ab_csv_next_line(&reader->first);
    }
    if (load_ok(load)) {
        measure_height(reader);
    }
    return load_ok(load) &&
           ab_count_cells(load, NULL, (int32_t)reader->width, (int32_t)reader->height);
}

void ab_csv_read(load_state *load, const doc_node *grid, model_level *level) {
    csv_reader reader = {.load = load, .place = *grid};
    if (!measure(&reader, grid->content)) {
        return;
    }
    reader.empty =
        load->desc.has_csv_empty ? (double)load->desc.csv_empty : 0 - reader.holds_minus_one;
    reader.names = ab_json_hold(load, json_object());
    reader.palette = ab_load_new(load, 1, sizeof *reader.palette);
    model_layer *layer = ab_load_new(load, 1, sizeof *layer);
    model_chunk *chunk = ab_load_new(load, 1, sizeof *chunk);
    uint32_t *cells = ab_load_new(load, reader.width * reader.height, sizeof *cells);
    if (!load_ok(load)) {
        return;
    }
    read_cells(&reader, cells);
    abut_cell_range range = {0, 0, (int32_t)reader.width, (int32_t)reader.height};
    *chunk = (model_chunk){.place = grid, .range = range, .cells = cells};
    *layer = (model_layer){.place = grid,
                           .name = "grid",
                           .all_solid = "it is a CSV grid",
                           .grid = {.cell_size = load->desc.csv_tile_size,
                                    .width = range.width,
                                    .height = range.height},
                           .palette = reader.palette,
                           .chunks = chunk};
    level->cell_size = load->desc.csv_tile_size;
    level->layers = layer;
    level->layer_count = 1;
}
