// The file system, with UTF-8 paths on every platform. A failure leaves its cause in errno.
#ifndef ABUT_LOAD_IO_DISK_H
#define ABUT_LOAD_IO_DISK_H

#include "load/loader.h"

#include <stdio.h>

typedef enum disk_kind { DISK_MISSING, DISK_FILE, DISK_FOLDER, DISK_OTHER } disk_kind;

// Returns what kind of entry is at `path`. Sets `*size` in bytes, unless the entry is missing.
disk_kind ab_disk_kind(load_state *load, const char *path, uint64_t *size);

// Opens a file for reading in binary mode. Returns null on failure.
FILE *ab_disk_open(load_state *load, const char *path);

// Returns the absolute path, with symbolic links resolved and with forward slashes, in the scratch
// arena. Returns null on failure.
const char *ab_disk_real_path(load_state *load, const char *path);

// Appends the name of each entry of a folder, unsorted, to a buffer of `const char *`.
bool ab_disk_list(load_state *load, const char *folder, load_buffer *names);

#endif
