// Finding a file's bytes, and telling from them which front end reads it.
#include "load/io/disk.h"
#include "load/io/size_precheck.h"
#include "load/io/text.h"
#include "load/tiled/document.h"

#include <errno.h>
#include <stdio.h>

enum { READ_STEP = 65536 };

// One file on its way in.
typedef struct source_file {
    const char *path;
    const doc_node *from; // The node that refers to it; null for the level's own file.
    const char *kind;     // What it should hold.
    load_buffer text;
} source_file;

static void cannot_read(load_state *load, const source_file *file, const char *cause) {
    if (file->from) {
        ab_load_fail(load, file->from, ABUT_CANNOT_READ, "cannot read the %s %.200s: %s",
                     file->kind, file->path, cause);
    } else {
        ab_load_fail(load, NULL, ABUT_CANNOT_READ, "cannot read the file: %s", cause);
    }
}

bool ab_load_has_room_for(load_state *load, const doc_node *place, uint64_t size) {
    if (size > ABUT_LOAD_MAX_BYTES - load->bytes_read) {
        ab_load_fail(load, place, ABUT_OVER_LIMIT,
                     "the level's files are past the limit of %d bytes", ABUT_LOAD_MAX_BYTES);
    }
    return load_ok(load);
}

static void too_many_cells(load_state *load, const source_file *file) {
    doc_node place = {.kind = "", .path = file->path};
    ab_load_fail(load, &place, ABUT_OVER_LIMIT, "the file lists more than the limit of %d cells",
                 ABUT_LOAD_MAX_CELLS);
}

static void take_bytes(load_state *load, source_file *file, abut_bytes bytes) {
    if (!bytes.data && bytes.size > 0) {
        ab_load_fail(load, file->from, ABUT_BAD_ARGUMENT, "the bytes have a size but no data");
    } else if (!ab_load_has_room_for(load, file->from, bytes.size)) {
        return;
    } else if (census_is_due(bytes.size) &&
               !ab_census_add(&(cell_census){0}, bytes.data, bytes.size)) {
        too_many_cells(load, file);
    } else {
        ab_buffer_add(load, &file->text, bytes.data, bytes.size);
    }
}

// Goes through a regular file without keeping it, and back to its start.
static void take_census(load_state *load, source_file *file, FILE *stream) {
    cell_census census = {0};
    size_t got = READ_STEP;
    for (size_t total = 0; got == READ_STEP && ab_load_has_room_for(load, file->from, total) &&
                           ab_buffer_reserve(load, &file->text, READ_STEP);
         total += got) {
        got = fread(file->text.data, 1, READ_STEP, stream);
        if (!ab_census_add(&census, file->text.data, got)) {
            too_many_cells(load, file);
        }
    }
    if (ferror(stream) || fseek(stream, 0, SEEK_SET) != 0) {
        cannot_read(load, file, strerror(errno));
    }
}

static void read_stream(load_state *load, source_file *file, FILE *stream) {
    load_buffer *text = &file->text;
    size_t got = READ_STEP;
    while (got == READ_STEP && ab_load_has_room_for(load, file->from, text->size) &&
           ab_buffer_reserve(load, text, READ_STEP)) {
        got = fread(text->data + text->size, 1, READ_STEP, stream);
        text->size += got;
        text->data[text->size] = '\0';
    }
    if (ferror(stream)) {
        cannot_read(load, file, strerror(errno));
    }
    ab_load_has_room_for(load, file->from, text->size);
}

static bool is_slash(char c) { return c == '/' || c == '\\'; }

// The length of a leading "/", "//" (a network share) or "C:/".
static size_t root_length(const char *path) {
    if (is_slash(path[0])) {
        return is_slash(path[1]) ? 2 : 1;
    }
    return path[0] && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

// Resolves `.` and `..` by the text alone, as Tiled does, so it also works inside an archive.
static void tidy_path(char *path) {
    for (char *slash = strchr(path, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    char *start = path + root_length(path), *out = start;
    size_t folders = 0;
    for (const char *in = start; *in;) {
        size_t name = strcspn(in, "/"), step = name + (in[name] == '/');
        bool up = name == 2 && in[0] == '.' && in[1] == '.';
        if (up && folders > 0) {
            folders--;
            do {
                out--;
            } while (out > start && out[-1] != '/');
        } else if (name > 1 || (name == 1 && in[0] != '.')) {
            folders += !up;
            memmove(out, in, step);
            out += step;
        }
        in += step;
    }
    *out = '\0';
}

// Both are tidy, and an empty folder is the current one.
static bool lies_in(const char *folder, const char *path) {
    size_t length = strlen(folder);
    bool closed = length == 0 || folder[length - 1] == '/';
    if (strncmp(path, folder, length) != 0 || (!closed && path[length] && path[length] != '/')) {
        return false;
    }
    const char *rest = path + length + (!closed && path[length]);
    return root_length(rest) == 0 && strncmp(rest, "../", 3) != 0 && strcmp(rest, "..") != 0;
}

// The path to open, or null if it leads out of the caller's folder. A missing file gets the same
// message, so that a level cannot learn what is out there.
static const char *confined(load_state *load, const source_file *file, bool on_disk) {
    const char *folder = load->desc.folder, *path = file->path;
    if (!folder || !file->from) {
        return path;
    }
    if (!load->real_folder && on_disk) {
        load->real_folder = ab_disk_real_path(load, *folder ? folder : ".");
    } else if (!load->real_folder) {
        char *tidy = ab_arena_text(load, &load->scratch, folder, strlen(folder));
        if (tidy) {
            tidy_path(tidy);
        }
        load->real_folder = tidy;
    }
    if (!load->real_folder) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "folder: %.200s: %s", folder, strerror(errno));
        return NULL;
    }
    path = on_disk ? ab_disk_real_path(load, path) : path;
    if (!path || !lies_in(load->real_folder, path)) {
        cannot_read(load, file, "there is none in the folder that the level is confined to");
        return NULL;
    }
    return path;
}

static void read_disk(load_state *load, source_file *file, const char *path) {
    uint64_t size = 0;
    disk_kind kind = ab_disk_kind(load, path, &size);
    if (kind == DISK_MISSING) {
        cannot_read(load, file, strerror(errno));
    } else if (kind == DISK_FOLDER) {
        cannot_read(load, file, "it is a folder");
    } else if (file->from && kind != DISK_FILE) {
        // The caller may name a pipe, but a map that did could hang the load.
        cannot_read(load, file, "it is not a regular file");
    } else if (file->from && size == 0) {
        // So could one of the kernel's files, which pass for regular and empty.
        ab_buffer_reserve(load, &file->text, 0);
    } else if (ab_load_has_room_for(load, file->from, size)) {
        FILE *stream = ab_disk_open(load, path);
        if (!stream) {
            cannot_read(load, file, strerror(errno));
            return;
        }
        if (kind == DISK_FILE && census_is_due(size)) {
            take_census(load, file, stream);
        }
        if (load_ok(load) && ab_buffer_reserve(load, &file->text, (size_t)size + READ_STEP)) {
            read_stream(load, file, stream);
        }
        fclose(stream);
    }
}

static void read_file(load_state *load, source_file *file) {
    const abut_file_source *files = &load->desc.files;
    abut_bytes bytes = {0};
    bool on_disk = !files->open && load->use_disk;
    const char *path = confined(load, file, on_disk);
    if (!path) {
        return;
    }
    if (on_disk) {
        read_disk(load, file, path);
    } else if (!files->open) {
        cannot_read(load, file, "a level loaded from memory needs abut_load_desc.files");
    } else if (!files->open(files->context, file->path, &bytes)) {
        cannot_read(load, file, "the file source does not have it");
    } else {
        take_bytes(load, file, bytes);
        if (files->close) {
            files->close(files->context, bytes);
        }
    }
}

static const char *maker_of(const source_file *file) {
    return strcmp(file->kind, DOC_LDTK_LEVEL) == 0 ? "an" : "a Tiled";
}

static void run_front_end(load_state *load, const source_file *file, doc_node *holder) {
    const char *start = text_skip_space(file->text.data);
    if (*start == '<') {
        ab_doc_from_xml(load, holder, &file->text);
    } else if (*start == '{') {
        ab_doc_from_json(load, holder, &file->text);
    } else if (start == file->text.data + file->text.size) {
        ab_load_fail(load, holder, ABUT_BAD_DATA, "the file is empty");
    } else if (file->from) {
        ab_load_fail(load, holder, ABUT_BAD_DATA, "not %s %s: it starts with neither < nor {",
                     maker_of(file), file->kind);
    } else if (strlen(file->text.data) < file->text.size) {
        ab_load_fail(load, holder, ABUT_BAD_DATA, NOT_A_LEVEL ", and byte %zu is NUL",
                     strlen(file->text.data) + 1);
    } else {
        ab_doc_set_content(load, ab_doc_add(load, holder, DOC_CSV), file->text.data,
                           file->text.size);
    }
}

static const doc_node *parse(load_state *load, source_file *file) {
    doc_node *holder = ab_load_new(load, 1, sizeof *holder);
    if (holder && load_ok(load)) {
        *holder = (doc_node){.kind = "file", .path = file->path};
        load->bytes_read += file->text.size;
        // Spreadsheets save in Windows-1252, and a grid's numbers are the same in any encoding.
        if (!ab_text_to_utf8(load, &file->text) && strpbrk(file->text.data, "<{")) {
            ab_load_warn(load, holder, "the text is not UTF-8, and was read as Windows-1252");
        }
    }
    if (holder && load_ok(load)) {
        run_front_end(load, file, holder);
    }
    ab_buffer_free(&load->desc.allocator, &file->text);
    const doc_node *root = holder && load_ok(load) ? holder->first : NULL;
    if (root && file->from && !doc_is(root, file->kind)) {
        ab_load_fail(load, holder, ABUT_BAD_DATA, "not %s %s: it holds a \"%.40s\"", maker_of(file),
                     file->kind, root->kind);
        return NULL;
    }
    return root;
}

const char *ab_doc_path_beside(load_state *load, const char *owner, const char *reference) {
    size_t folder = root_length(reference) > 0 ? 0 : strlen(owner), length = strlen(reference);
    while (folder > 0 && !is_slash(owner[folder - 1])) {
        folder--;
    }
    char *path = ab_load_new(load, folder + length + 1, 1);
    if (path) {
        snprintf(path, folder + length + 1, "%.*s%s", (int)folder, owner, reference);
        tidy_path(path);
    }
    return path;
}

const doc_node *ab_doc_open_level(load_state *load, const abut_bytes *bytes) {
    source_file file = {.path = load->path, .kind = "map"};
    if (bytes) {
        take_bytes(load, &file, *bytes);
    } else {
        read_file(load, &file);
    }
    return ab_load_if_baked(load, &file.text) ? NULL : parse(load, &file);
}

const doc_node *ab_doc_open_reference(load_state *load, const doc_node *from, const char *reference,
                                      const char *kind) {
    source_file file = {ab_doc_path_beside(load, from->path, reference), from, kind, {0}};
    if (!file.path || !load_ok(load)) {
        return NULL;
    }
    read_file(load, &file);
    return parse(load, &file);
}

static int by_name(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void ab_doc_list_beside(load_state *load, const doc_node *from, load_buffer *names) {
    const char *beside = ab_doc_path_beside(load, from->path, ".");
    source_file folder = {beside && *beside ? beside : ".", from, "folder", {0}};
    const char *path = load_ok(load) ? confined(load, &folder, true) : NULL;
    if (path && !ab_disk_list(load, path, names)) {
        cannot_read(load, &folder, strerror(errno));
    }
    const char **items = (const char **)(void *)names->data;
    size_t kept = 0;
    for (size_t i = 0; i < names->size / sizeof *items && load_ok(load); i++) {
        uint64_t size = 0;
        const char *file = *items[i] == '.' ? NULL : ab_doc_path_beside(load, from->path, items[i]);
        if (file && ab_disk_kind(load, file, &size) == DISK_FILE) {
            items[kept++] = items[i];
        }
    }
    names->size = kept * sizeof *items;
    if (kept > 0) {
        qsort((void *)items, kept, sizeof *items, by_name);
    }
}
