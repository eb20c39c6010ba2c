// Getting a file's bytes from the disk, from the user's abut_file_source or from memory. Reading
// enforces the limit on bytes, and the `folder` option that confines a level to one folder.
#ifndef ABUT_LOAD_IO_READ_FILE_H
#define ABUT_LOAD_IO_READ_FILE_H

#include "load/document.h"
#include "load/loader.h"

// A file to be read. The caller sets every field but `text`.
typedef struct input_file {
    const char *path;
    const doc_node *referrer; // The node that refers to the file. Null for the level's own file.
    const char *kind;         // The kind of root node that a referenced file must have.
    load_buffer text;         // The bytes read. The caller frees the buffer, even after a failure.
} input_file;

// Fills `file->text` from the user's file source if there is one, and otherwise from the disk.
void ab_read_file(load_state *load, input_file *file);

// Lists a file that the level refers to but does not read, such as an image, among its `files`.
// `reference` is a path written in the node `referrer`, and may be null or empty.
void ab_note_unread_file(load_state *load, const doc_node *referrer, const char *reference);

// Fills `file->text` with a copy of `bytes`.
void ab_read_from_memory(load_state *load, input_file *file, abut_bytes bytes);

// Lists the regular files in the folder of the file that `referrer` came from, apart from those
// whose names start with a dot. The names are sorted, in a buffer of `const char *`.
void ab_list_sibling_files(load_state *load, const doc_node *referrer, load_buffer *names);

// Searches the level's folder, and then each folder above it, for files with an extension such as
// ".txt". Returns how many the nearest such folder has, and sets `*found` to the first one's path.
// Only the disk is searched, and only within the `folder` option.
size_t ab_find_file_above(load_state *load, const char *ending, const char **found);

#endif
