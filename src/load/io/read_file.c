// Reads a whole file into a buffer, checking the limits before and during the read.
#include "load/io/read_file.h"

#include "load/common/errors.h"
#include "load/common/limits.h"
#include "load/common/memory.h"
#include "load/io/disk.h"
#include "load/io/paths.h"
#include "load/io/size_precheck.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_BLOCK_SIZE = 65536 };

static void fail_cannot_read(load_state *load, const input_file *file, const char *cause) {
    if (file->referrer) {
        ab_load_fail(load, file->referrer, ABUT_CANNOT_READ, "cannot read the %s %.200s: %s",
                     file->kind, file->path, cause);
    } else {
        ab_load_fail(load, NULL, ABUT_CANNOT_READ, "cannot read the file: %s", cause);
    }
}

// Passes bytes to the size pre-check, and fails the load if the file lists too much.
static void precheck_bytes(load_state *load, const input_file *file, size_precheck *precheck,
                           abut_bytes bytes) {
    passed_limit limit = ab_precheck_bytes(precheck, bytes.data, bytes.size);
    if (limit.what) {
        ab_load_fail(load, &(doc_node){.kind = "", .path = file->path}, ABUT_OVER_LIMIT,
                     "the file lists more than the limit of %d %s", limit.most, limit.what);
    }
}

// Runs the size pre-check over a file that is whole in memory.
static void precheck_whole(load_state *load, const input_file *file, abut_bytes bytes) {
    if (load_ok(load) && precheck_is_needed(bytes.size)) {
        precheck_bytes(load, file, &(size_precheck){.file_size = bytes.size}, bytes);
    }
}

void ab_read_from_memory(load_state *load, input_file *file, abut_bytes bytes) {
    if (!bytes.data && bytes.size > 0) {
        ab_load_fail(load, file->referrer, ABUT_BAD_ARGUMENT, "the bytes have a size but no data");
    }
    ab_check_byte_limit(load, file->referrer, bytes.size);
    precheck_whole(load, file, bytes);
    if (load_ok(load)) {
        ab_buffer_add(load, &file->text, bytes.data, bytes.size);
    }
}

// Runs the size pre-check over a regular file without keeping its bytes, then rewinds the stream.
static void precheck_stream(load_state *load, input_file *file, FILE *stream, uint64_t size) {
    size_precheck precheck = {.file_size = size};
    size_t got = READ_BLOCK_SIZE;
    for (size_t total = 0;
         got == READ_BLOCK_SIZE && ab_check_byte_limit(load, file->referrer, total) &&
         ab_buffer_reserve(load, &file->text, READ_BLOCK_SIZE);
         total += got) {
        got = fread(file->text.data, 1, READ_BLOCK_SIZE, stream);
        precheck_bytes(load, file, &precheck, (abut_bytes){file->text.data, got});
    }
    if (ferror(stream) || fseek(stream, 0, SEEK_SET) != 0) {
        fail_cannot_read(load, file, strerror(errno));
    }
}

static void read_stream(load_state *load, input_file *file, FILE *stream) {
    load_buffer *text = &file->text;
    size_t got = READ_BLOCK_SIZE;
    while (got == READ_BLOCK_SIZE && ab_check_byte_limit(load, file->referrer, text->size) &&
           ab_buffer_reserve(load, text, READ_BLOCK_SIZE)) {
        got = fread(text->data + text->size, 1, READ_BLOCK_SIZE, stream);
        text->size += got;
        text->data[text->size] = '\0';
    }
    if (ferror(stream)) {
        fail_cannot_read(load, file, strerror(errno));
    }
    ab_check_byte_limit(load, file->referrer, text->size);
}

// Applies the `folder` option. Returns the path to open, or fails the load and returns null if a
// referenced file lies outside that folder. A missing file gets the same message as an outside one,
// so that a hostile level cannot find out which files exist.
static const char *confine_to_folder(load_state *load, const input_file *file, bool on_disk) {
    const char *folder = load->desc.folder, *path = file->path;
    if (!folder || !file->referrer) {
        return path;
    }
    if (!load->resolved_folder && on_disk) {
        load->resolved_folder = ab_disk_real_path(load, *folder ? folder : ".");
    } else if (!load->resolved_folder) {
        char *normalised = ab_arena_copy_text(load, &load->scratch, folder, strlen(folder));
        if (normalised) {
            ab_normalise_path(normalised);
        }
        load->resolved_folder = normalised;
    }
    if (!load->resolved_folder) {
        ab_load_fail(load, NULL, ABUT_BAD_ARGUMENT, "folder: %.200s: %s", folder, strerror(errno));
        return NULL;
    }
    path = on_disk ? ab_disk_real_path(load, path) : path;
    if (!path || !ab_path_is_inside(load->resolved_folder, path)) {
        fail_cannot_read(load, file, "there is none in the folder that the level is confined to");
        return NULL;
    }
    return path;
}

static void read_from_disk(load_state *load, input_file *file, const char *path) {
    uint64_t size = 0;
    disk_kind kind = ab_disk_kind(load, path, &size);
    if (kind == DISK_MISSING) {
        fail_cannot_read(load, file, strerror(errno));
    } else if (kind == DISK_FOLDER) {
        fail_cannot_read(load, file, "it is a folder");
    } else if (file->referrer && kind != DISK_FILE) {
        // The user may name a pipe, but a level may not, since reading a pipe can block forever.
        fail_cannot_read(load, file, "it is not a regular file");
    } else if (file->referrer && size == 0) {
        // A referenced file of size 0 is taken as empty without being opened. Kernel files such as
        // those in /proc look regular and empty, but reading them can block.
        ab_buffer_reserve(load, &file->text, 0);
    } else if (ab_check_byte_limit(load, file->referrer, size)) {
        FILE *stream = ab_disk_open(load, path);
        if (!stream) {
            fail_cannot_read(load, file, strerror(errno));
            return;
        }
        if (kind == DISK_FILE && precheck_is_needed(size)) {
            precheck_stream(load, file, stream, size);
        }
        if (load_ok(load) && ab_buffer_reserve(load, &file->text, (size_t)size + READ_BLOCK_SIZE)) {
            read_stream(load, file, stream);
        }
        if (kind != DISK_FILE) { // A pipe cannot be read twice.
            precheck_whole(load, file, (abut_bytes){file->text.data, file->text.size});
        }
        fclose(stream);
    }
}

static void add_to_files(load_state *load, const char *path) {
    const char *copy =
        load_ok(load) ? ab_arena_copy_text(load, &load->level_arena, path, strlen(path)) : NULL;
    if (copy) {
        ab_buffer_add(load, &load->files, (const void *)&copy, sizeof copy);
    }
}

void ab_note_unread_file(load_state *load, const doc_node *referrer, const char *reference) {
    if (reference && *reference) {
        ab_count_copies(load, referrer, ab_text_copy_cost(referrer->path));
        add_to_files(load, ab_resolve_reference(load, referrer->path, reference));
    }
}

void ab_read_file(load_state *load, input_file *file) {
    const abut_file_source *files = &load->desc.files;
    abut_bytes bytes = {0};
    bool on_disk = load_uses_disk(load);
    const char *path = confine_to_folder(load, file, on_disk);
    if (!path) {
        return;
    }
    if (on_disk) {
        read_from_disk(load, file, path);
    } else if (!files->open) {
        fail_cannot_read(load, file, "a level loaded from memory needs abut_load_desc.files");
    } else if (!files->open(files->context, file->path, &bytes)) {
        fail_cannot_read(load, file, "the file source does not have it");
    } else {
        ab_read_from_memory(load, file, bytes);
        if (files->close) {
            files->close(files->context, bytes);
        }
    }
    add_to_files(load, file->path);
}

static int compare_names(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void ab_list_sibling_files(load_state *load, const doc_node *referrer, load_buffer *names) {
    const char *folder_path = ab_resolve_reference(load, referrer->path, ".");
    input_file folder = {folder_path && *folder_path ? folder_path : ".", referrer, "folder", {0}};
    const char *path = load_ok(load) ? confine_to_folder(load, &folder, true) : NULL;
    if (path && !ab_disk_list(load, path, names)) {
        fail_cannot_read(load, &folder, strerror(errno));
    }
    const char **items = (const char **)(void *)names->data;
    size_t file_count = 0;
    for (size_t i = 0; i < names->size / sizeof *items && load_ok(load); i++) {
        uint64_t size = 0;
        const char *file =
            *items[i] == '.' ? NULL : ab_resolve_reference(load, referrer->path, items[i]);
        if (file && ab_disk_kind(load, file, &size) == DISK_FILE) {
            items[file_count++] = items[i];
        }
    }
    names->size = file_count * sizeof *items;
    if (file_count > 0) {
        qsort((void *)items, file_count, sizeof *items, compare_names);
    }
}

// Whether the `folder` option allows files to be read from a folder, which is a real path.
static bool may_search(load_state *load, const char *folder) {
    const char *limit = load->desc.folder;
    const char *real = limit ? ab_disk_real_path(load, *limit ? limit : ".") : NULL;
    return !limit || (real && ab_path_is_inside(real, folder));
}

// Keeps the names that have the ending, and returns their number. They are sorted.
static size_t keep_names_ending(load_buffer *names, const char *ending) {
    const char **items = (const char **)(void *)names->data;
    size_t count = 0;
    for (size_t i = 0; i < names->size / sizeof *items; i++) {
        const char *dot = strrchr(items[i], '.');
        if (*items[i] != '.' && dot && strcmp(dot, ending) == 0) {
            items[count++] = items[i];
        }
    }
    if (count > 0) {
        qsort((void *)items, count, sizeof *items, compare_names);
    }
    return count;
}

size_t ab_find_file_above(load_state *load, const char *ending, const char **found) {
    const char *path = load_uses_disk(load) ? ab_disk_real_path(load, load->path) : NULL;
    char *folder = path ? ab_arena_copy_text(load, &load->scratch, path, strlen(path)) : NULL;
    load_buffer names = {0};
    size_t count = 0;
    for (char *slash = folder ? strrchr(folder, '/') : NULL; slash && count == 0 && load_ok(load);
         slash = strrchr(folder, '/')) {
        slash[1] = '\0';
        names.size = 0;
        if (may_search(load, folder) && ab_disk_list(load, folder, &names)) {
            count = keep_names_ending(&names, ending);
        }
        *found = count > 0 ? ab_resolve_reference(load, folder, *(const char **)(void *)names.data)
                           : NULL;
        slash[0] = '\0';
    }
    ab_buffer_free(&load->desc.allocator, &names);
    return load_ok(load) ? count : 0;
}
