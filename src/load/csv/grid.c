// Reads the text in several passes: to find the first row below any title lines, to measure the
// width and the height, and to convert each field to a tile id.
//
// A line is any line of the text, and a row is a line that belongs to the grid. A title is a line
// above the grid, such as a heading or a spreadsheet's column names.
#include "load/csv/grid.h"

#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/common/text.h"
#include "load/common/warnings.h"
#include "load/csv/lines.h"
#include "load/parse/json_values.h"

#include <math.h>

enum {
    MAX_TITLE_LINES = 64, // The search for the grid gives up after this many title lines.
    MAX_NAMES = 65536,
    FLAG_SHIFT = 28 // Tiled's four flags are the bits from this one upwards.
};

typedef struct line_summary {
    size_t fields;
    size_t last_filled_column; // Of the last field that is not empty, from 1. Zero if none.
    size_t numbers, words;
    bool holds_minus_one;
} line_summary;

typedef struct csv_reader {
    load_state *load;
    doc_node location; // For messages. Its line number is set before each use.
    csv_line first_row;
    size_t width, fields; // The greatest `last_filled_column` and `fields` of any row with values.
    size_t height;
    size_t widest_line; // The number of the first line that is `width` wide.
    bool holds_minus_one;
    bool has_empty_fields; // Some row has values, but fewer than `width` of them.
    double empty;          // The value that means an empty cell.
    uint32_t highest_id;   // Among the cells that are numbers.
    model_palette *palette;
    json_t *names; // Maps each tile name to its number, from 1 in order of first appearance.
} csv_reader;

static line_summary summarise_line(const csv_line *line) {
    line_summary row = {0};
    for (csv_field field = {0}; ab_csv_next_field(line, &field); row.fields++) {
        row.last_filled_column = field.kind == FIELD_EMPTY ? row.last_filled_column : field.column;
        row.numbers += field.kind == FIELD_NUMBER;
        row.words += field.kind == FIELD_WORD;
        double value = 0;
        row.holds_minus_one =
            row.holds_minus_one || (field.kind == FIELD_NUMBER && *field.text == '-' &&
                                    ab_csv_number(&field, &value) && value == -1);
    }
    return row;
}

static const doc_node *location_of(csv_reader *reader, const csv_line *line) {
    reader->location.line = line->number;
    return &reader->location;
}

// Finds a line that is surely a row: the first that is mostly numbers or holds -1. Failing that, it
// takes the first line that starts with a number. That line's delimiter is the whole file's.
// Returns whether a line was found.
static bool find_line_of_numbers(csv_reader *reader, const char *text, csv_line *found) {
    bool any = false;
    size_t titles = 0;
    for (csv_line line = {.rest = text}; titles < MAX_TITLE_LINES && ab_csv_next_line(&line);) {
        line.delimiter = ab_csv_delimiter_in(&line);
        line_summary row = summarise_line(&line);
        csv_field field = {0};
        ab_csv_next_field(&line, &field);
        if (*line.start == '{' || *line.start == '<') {
            ab_load_fail(reader->load, location_of(reader, &line), ABUT_BAD_DATA,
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
        // A delimited line of several words may be a row of tile names, and a grid may start with
        // many of those. So only prose and single values count as titles.
        titles += row.last_filled_column > 0 && (is_prose || row.last_filled_column == 1);
    }
    return any;
}

// Whether the line's first field comes again as a word, in this line or in the lines soon after.
// That tells a row of tile names, which repeat, from a header, whose column names do not.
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

// Sets `reader->first_row`, and returns whether any title came before it. `numbers` is a line known
// to be a row. An earlier line of the same width is taken as a row too, unless it
// looks like a header, so that a typo in the first row is reported and not skipped.
static bool skip_titles(csv_reader *reader, const char *text, const csv_line *numbers) {
    line_summary known_row = summarise_line(numbers);
    size_t titles = 0;
    csv_line line = {.rest = text, .delimiter = numbers->delimiter};
    ab_csv_next_line(&line);
    reader->first_row = line;
    while (line.number < numbers->number) {
        line_summary row = summarise_line(&line);
        bool fits = row.last_filled_column == known_row.last_filled_column;
        if (fits && titles < MAX_TITLE_LINES &&
            (row.numbers > 0 ? line.delimiter != ' ' || row.last_filled_column > 2
                             : first_word_recurs(line))) {
            break;
        }
        ab_csv_next_line(&line);
        if (row.last_filled_column > 0) {
            reader->first_row = line;
            titles++;
        }
    }
    return titles > 0;
}

// Whether a line belongs to the grid. A line of nothing but delimiters is a row of empty cells if
// it is as wide as the grid.
static bool is_row(const csv_reader *reader, line_summary row) {
    return row.last_filled_column > 0 || (row.fields > 1 && row.fields >= reader->width);
}

static void measure_width(csv_reader *reader) {
    csv_line line = reader->first_row;
    size_t rows = 0, fewest = SIZE_MAX;
    do {
        line_summary row = summarise_line(&line);
        if (row.last_filled_column > reader->width) {
            reader->width = row.last_filled_column;
            reader->widest_line = line.number;
        }
        if (row.last_filled_column > 0) {
            size_t values = row.numbers + row.words;
            reader->fields = row.fields > reader->fields ? row.fields : reader->fields;
            fewest = values < fewest ? values : fewest;
            rows++;
        }
        reader->holds_minus_one |= row.holds_minus_one;
        if ((uint64_t)rows * reader->width > ABUT_LOAD_MAX_CELLS) {
            ab_load_fail(reader->load, location_of(reader, &line), ABUT_OVER_LIMIT,
                         "the grid is past the limit of %d cells", ABUT_LOAD_MAX_CELLS);
        }
    } while (load_ok(reader->load) && ab_csv_next_line(&line));
    reader->has_empty_fields = fewest < reader->width;
}

// Counts the rows, and fails the load if they differ in length. A row may end in empty fields, but
// it must then have as many fields as the other rows, or a value is taken to be missing.
static void measure_height(csv_reader *reader) {
    csv_line line = reader->first_row, short_line = {0};
    size_t rows = 0, short_rows = 0, short_width = 0;
    do {
        line_summary row = summarise_line(&line);
        rows += is_row(reader, row);
        // Empty rows at the bottom count only in a grid that writes empty cells as empty fields.
        reader->height =
            row.last_filled_column > 0 || reader->has_empty_fields ? rows : reader->height;
        if (row.last_filled_column > 0 && row.last_filled_column < reader->width &&
            row.fields < reader->fields && short_rows++ == 0) {
            short_line = line;
            short_width = row.last_filled_column;
        }
    } while (ab_csv_next_line(&line));
    // If most rows are short, the widest row is the one that is reported as wrong.
    if (2 * short_rows > rows) {
        reader->location.line = reader->widest_line;
        ab_load_fail(reader->load, &reader->location, ABUT_BAD_DATA,
                     "column %zu: the row has %zu values, but line %zu has %zu", short_width + 1,
                     reader->width, short_line.number, short_width);
    } else if (short_rows > 0) {
        ab_load_fail(reader->load, location_of(reader, &short_line), ABUT_BAD_DATA,
                     "column %zu: the row has %zu values, but line %zu has %zu", short_width + 1,
                     short_width, reader->widest_line, reader->width);
    }
}

static void fail_bad_value(csv_reader *reader, const csv_line *line, const csv_field *field,
                           const char *cause) {
    ab_load_fail(reader->load, location_of(reader, line), ABUT_BAD_DATA, "column %zu: \"%.*s\" %s",
                 field->column, field->length < 32 ? (int)field->length : 32, field->text, cause);
}

// Converts a number to a cell: a tile id with Tiled's flip flags, or 0 for the empty value.
//
// Id 0 means empty in a map, so the number 0 needs another id when it is a tile. If the empty value
// is itself a possible id, 0 takes that id. Otherwise, as with -1, every id goes up by one.
static uint32_t cell_from_number(csv_reader *reader, const csv_line *line, const csv_field *field) {
    double value = 0;
    if (!ab_csv_number(field, &value)) {
        fail_bad_value(reader, line, field, "is not a number");
        return 0;
    }
    if (value == reader->empty) {
        return 0;
    }
    if (value != floor(value) || value < INT32_MIN || value > UINT32_MAX) {
        fail_bad_value(reader, line, field, "is not a whole number of 32 bits");
        return 0;
    }
    uint32_t bits = (uint32_t)(int64_t)value, id = bits & ((1U << FLAG_SHIFT) - 1);
    if (reader->empty < 0 || reader->empty > ABUT_CELL_ID) {
        id++;
    } else if (id == 0) {
        id = (uint32_t)reader->empty;
    }
    if (id > ABUT_CELL_ID) {
        fail_bad_value(reader, line, field, "is not a tile id; if it means empty, set csv_empty");
        return 0;
    }
    reader->highest_id = id > reader->highest_id ? id : reader->highest_id;
    return id ? id | (bits & (ABUT_CELL_FLIP_X | ABUT_CELL_FLIP_Y | ABUT_CELL_FLIP_DIAGONAL)) : 0;
}

// Named tiles get the ids above the highest numeric id, which is not known until the last row.
// Until then, a named tile's cell holds the name's number and this otherwise unused flag.
static const uint32_t name_flag = ABUT_CELL_TURN_120;

// Converts a word to a cell, and adds a tile to the palette for each new name. Tiled's export
// writes a tile's name in place of its id, and -1 for an empty cell. In a grid with any other empty
// value, a word is reported as a typo.
static uint32_t cell_from_name(csv_reader *reader, const csv_line *line, const csv_field *field) {
    load_state *load = reader->load;
    unsigned char initial = (unsigned char)*field->text;
    if (reader->empty != -1 || initial < 'A') {
        fail_bad_value(reader, line, field, "is not a number");
        return 0;
    }
    json_int_t number =
        json_integer_value(json_object_getn(reader->names, field->text, field->length));
    if (number > 0) {
        return name_flag | (uint32_t)number;
    }
    if (reader->palette->tile_count == MAX_NAMES) {
        ab_load_fail(load, location_of(reader, line), ABUT_OVER_LIMIT, "past the limit of %d names",
                     MAX_NAMES);
        return 0;
    }
    model_tile *tile = ab_scratch_new(load, 1, sizeof *tile);
    const char *name = ab_arena_copy_text(load, &load->scratch, field->text, field->length);
    if (name && !text_is_utf8(name)) {
        ab_load_fail(load, location_of(reader, line), ABUT_BAD_DATA, NOT_UTF8);
    }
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
        ab_load_warn(load, location_of(reader, line),
                     "column %zu: \"%.32s\" is not a number, so words are read as names of tiles",
                     field->column, name);
    }
    return name_flag | (uint32_t)number;
}

// Gives the named tiles their final ids, in the palette and in the cells.
static void assign_ids_to_names(csv_reader *reader, uint32_t *cells) {
    model_palette *palette = reader->palette;
    if (palette->tile_count > ABUT_CELL_ID - reader->highest_id) {
        ab_load_fail(reader->load, NULL, ABUT_OVER_LIMIT,
                     "its names take the ids past the limit of %u", ABUT_CELL_ID);
    }
    for (model_tile *tile = palette->tiles; tile; tile = tile->next) {
        tile->id += reader->highest_id;
    }
    for (size_t i = 0; palette->tiles && i < reader->width * reader->height; i++) {
        cells[i] = cells[i] & name_flag ? (cells[i] ^ name_flag) + reader->highest_id : cells[i];
    }
    palette->lowest_id = 1;
    palette->highest_id = reader->highest_id + (uint32_t)palette->tile_count;
}

static void read_cells(csv_reader *reader, uint32_t *cells) {
    csv_line line = reader->first_row;
    size_t y = 0;
    do {
        line_summary row = {0};
        for (csv_field field = {0}; load_ok(reader->load) && ab_csv_next_field(&line, &field);
             row.fields++) {
            if (field.kind != FIELD_EMPTY) {
                row.last_filled_column = field.column;
                cells[y * reader->width + field.column - 1] =
                    field.kind == FIELD_NUMBER ? cell_from_number(reader, &line, &field)
                                               : cell_from_name(reader, &line, &field);
            }
        }
        y += is_row(reader, row);
    } while (y < reader->height && load_ok(reader->load) && ab_csv_next_line(&line));
    assign_ids_to_names(reader, cells);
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

// Refuses most oversized grids quickly, without splitting every line into fields. The estimate is
// the width of the line `numbers` times the number of lines from there on that start with a number,
// which is never more than the true size.
static bool precheck_size(load_state *load, const csv_line *numbers) {
    int32_t rows = 1;
    for (const char *at = numbers->rest; *at; at += strspn(at, "\r\n \t")) {
        rows += text_is_digit(*at) || *at == '-';
        at += strcspn(at, "\r\n");
    }
    ab_count_cells(load, NULL, (int32_t)summarise_line(numbers).last_filled_column, rows);
    // The estimate is taken back, since the exact size is counted later.
    load->cells_counted = 0;
    return load_ok(load);
}

// Finds the grid's first row, width and height. Returns whether the load is still good.
static bool measure_grid(csv_reader *reader, const char *text) {
    load_state *load = reader->load;
    csv_line numbers;
    if (!find_line_of_numbers(reader, text, &numbers)) {
        ab_load_fail(load, NULL, ABUT_BAD_DATA, NOT_A_LEVEL);
        return false;
    }
    check_tile_size(load);
    if (!precheck_size(load, &numbers)) {
        return false;
    }
    bool titled = skip_titles(reader, text, &numbers);
    measure_width(reader);
    // A spreadsheet saves a blank line under a title as a line of delimiters. Such lines are
    // skipped, unless the grid writes its empty cells as empty fields.
    while (titled && !reader->has_empty_fields &&
           summarise_line(&reader->first_row).last_filled_column == 0) {
        ab_csv_next_line(&reader->first_row);
    }
    if (load_ok(load)) {
        measure_height(reader);
    }
    return load_ok(load) &&
           ab_count_cells(load, NULL, (int32_t)reader->width, (int32_t)reader->height);
}

void ab_csv_read(load_state *load, const doc_node *grid, model_level *level) {
    csv_reader reader = {.load = load, .location = *grid};
    if (!measure_grid(&reader, grid->content)) {
        return;
    }
    reader.empty =
        load->desc.has_csv_empty ? (double)load->desc.csv_empty : 0 - reader.holds_minus_one;
    reader.names = ab_json_hold(load, json_object());
    reader.palette = ab_scratch_new(load, 1, sizeof *reader.palette);
    model_layer *layer = ab_scratch_new(load, 1, sizeof *layer);
    model_chunk *chunk = ab_scratch_new(load, 1, sizeof *chunk);
    uint32_t *cells = ab_scratch_new(load, reader.width * reader.height, sizeof *cells);
    if (!load_ok(load)) {
        return;
    }
    read_cells(&reader, cells);
    abut_cell_range range = {0, 0, (int32_t)reader.width, (int32_t)reader.height};
    *chunk = (model_chunk){.location = grid, .range = range, .cells = cells};
    *layer = (model_layer){.location = grid,
                           .name = "grid",
                           .why_all_solid = "it is a CSV grid",
                           .grid = {.cell_size = load->desc.csv_tile_size,
                                    .width = range.width,
                                    .height = range.height},
                           .palette = reader.palette,
                           .chunks = chunk};
    level->cell_size = load->desc.csv_tile_size;
    level->layers = layer;
    level->layer_count = 1;
}
