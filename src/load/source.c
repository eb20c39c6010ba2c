// Finding a file's bytes, and telling from them which front end reads it.
#include "load/document.h"
#include "load/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    READ_STEP = 65536,
    CSV_SNIFF = 4096 // Enough to get past a title row.
};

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

static bool within_budget(load_state *load, const source_file *file, uint64_t size) {
    if (size > ABUT_LOAD_MAX_BYTES - load->bytes_read) {
        ab_load_fail(load, file->from, ABUT_OVER_LIMIT,
                     "the level's files are past the limit of %d bytes", ABUT_LOAD_MAX_BYTES);
    }
    return load_ok(load);
}

static void take_bytes(load_state *load, source_file *file, abut_bytes bytes) {
    if (!bytes.data && bytes.size > 0) {
        ab_load_fail(load, file->from, ABUT_BAD_ARGUMENT, "the bytes have a size but no data");
    } else if (within_budget(load, file, bytes.size)) {
        ab_buffer_add(load, &file->text, bytes.data, bytes.size);
    }
}

static void read_stream(load_state *load, source_file *file, FILE *stream) {
    load_buffer *text = &file->text;
    size_t got = READ_STEP;
    while (got == READ_STEP && within_budget(load, file, text->size) &&
           ab_buffer_reserve(load, text, READ_STEP)) {
        got = fread(text->data + text->size, 1, READ_STEP, stream);
        text->size += got;
        text->data[text->size] = '\0';
    }
    if (ferror(stream)) {
        cannot_read(load, file, strerror(errno));
    }
    within_budget(load, file, text->size);
}

static void read_disk(load_state *load, source_file *file) {
    struct stat about;
    if (stat(file->path, &about) != 0) {
        cannot_read(load, file, strerror(errno));
    } else if (S_ISDIR(about.st_mode)) {
        cannot_read(load, file, "it is a folder");
    } else if (file->from && !S_ISREG(about.st_mode)) {
        // The caller may name a pipe, but a map that did could hang the load.
        cannot_read(load, file, "it is not a regular file");
    } else if (within_budget(load, file, (uint64_t)about.st_size) &&
               ab_buffer_reserve(load, &file->text, (size_t)about.st_size + READ_STEP)) {
        FILE *stream = fopen(file->path, "rb");
        if (!stream) {
            cannot_read(load, file, strerror(errno));
            return;
        }
        read_stream(load, file, stream);
        fclose(stream);
    }
}

static void read_file(load_state *load, source_file *file) {
    const abut_file_source *files = &load->desc.files;
    abut_bytes bytes = {0};
    if (!files->open && load->use_disk) {
        read_disk(load, file);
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

static bool looks_like_csv(const char *text) {
    size_t separated = 0;
    for (size_t i = 0; i < CSV_SNIFF && text[i] && text[i + 1]; i++) {
        if (text[i] == '{' || text[i] == '<') {
            return false;
        }
        separated += text_is_digit(text[i]) && strchr(",;\t", text[i + 1]);
    }
    return separated >= 2;
}

static void run_front_end(load_state *load, const source_file *file, doc_node *holder) {
    const char *start = text_skip_space(file->text.data);
    if (*start == '<') {
        ab_doc_from_xml(load, holder, &file->text);
    } else if (*start == '{') {
        ab_doc_from_json(load, holder, &file->text);
    } else if (start == file->text.data + file->text.size) {
        ab_load_fail(load, holder, ABUT_BAD_DATA, "the file is empty");
    } else if (!file->from && looks_like_csv(start)) {
        ab_load_fail(load, holder, ABUT_UNSUPPORTED, "CSV grids are not supported");
    } else {
        ab_load_fail(load, holder, ABUT_BAD_DATA, "not a Tiled %s: it starts with neither < nor {",
                     file->kind);
    }
}

static const doc_node *parse(load_state *load, source_file *file) {
    doc_node *holder = ab_load_new(load, 1, sizeof *holder);
    if (holder && load_ok(load)) {
        *holder = (doc_node){.kind = "file", .path = file->path};
        load->bytes_read += file->text.size;
        if (!ab_text_to_utf8(load, &file->text)) {
            ab_load_warn(load, holder, "the text is not UTF-8, and was read as Windows-1252");
        }
    }
    if (holder && load_ok(load)) {
        run_front_end(load, file, holder);
    }
    ab_buffer_free(&load->desc.allocator, &file->text);
    const doc_node *root = holder && load_ok(load) ? holder->first : NULL;
    if (root && !doc_is(root, file->kind)) {
        ab_load_fail(load, holder, ABUT_BAD_DATA, "not a Tiled %s: it holds a \"%.40s\"",
                     file->kind, root->kind);
        return NULL;
    }
    return root;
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
