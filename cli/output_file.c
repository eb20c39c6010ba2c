// The bytes go to a temporary file in the same folder, which is then renamed over the target.
#include "cli/output_file.h"

#include "cli/report.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct temp_file {
    // The path with links resolved, so that a link is written through and not replaced.
    char target[PATH_MAX];
    char path[PATH_MAX + 16];
    mode_t mode;
    int file;
} temp_file;

static bool report_cannot_write(const char *path, const char *cause) {
    report_error("%s: cannot write: %s", path, cause);
    return false;
}

// Sets `target` and `mode`: those of the existing file, or those that a new file would get.
static bool find_target(temp_file *self, const char *path) {
    struct stat old;
    if (stat(path, &old) == 0) {
        if (!S_ISREG(old.st_mode)) {
            return report_cannot_write(path, S_ISDIR(old.st_mode) ? "it is a folder"
                                                                  : "it is not a plain file");
        }
        self->mode = old.st_mode & 0777;
        return (access(path, W_OK) == 0 && realpath(path, self->target)) ||
               report_cannot_write(path, strerror(errno));
    }
    if (errno != ENOENT) {
        return report_cannot_write(path, strerror(errno));
    }
    mode_t mask = umask(0);
    umask(mask);
    self->mode = 0666 & ~mask;
    snprintf(self->target, sizeof self->target, "%s", path); // stat() has checked its length.
    return true;
}

static bool temp_file_open(temp_file *self, const char *path) {
    if (!find_target(self, path)) {
        return false;
    }
    const char *slash = strrchr(self->target, '/');
    int folder_length = slash ? (int)(slash - self->target) + 1 : 0;
    snprintf(self->path, sizeof self->path, "%.*s.abut-XXXXXX", folder_length, self->target);
    self->file = mkstemp(self->path);
    return self->file >= 0 ||
           report_cannot_write(path,
                               errno == ENOENT ? "its folder does not exist" : strerror(errno));
}

bool output_file_check(const char *path) {
    temp_file trial;
    if (!temp_file_open(&trial, path)) {
        return false;
    }
    close(trial.file);
    unlink(trial.path);
    return true;
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size);
        if (written < 0) {
            return false;
        }
        bytes += written;
        size -= (size_t)written;
    }
    return fsync(file) == 0;
}

bool output_file_write(const char *path, const void *bytes, size_t size) {
    temp_file next;
    if (!temp_file_open(&next, path)) {
        return false;
    }
    fchmod(next.file, next.mode); // A failure is ignored, since some file systems have no modes.
    bool done = (write_all(next.file, bytes, size) && rename(next.path, next.target) == 0) ||
                report_cannot_write(path, strerror(errno));
    close(next.file);
    if (!done) {
        unlink(next.path);
    }
    return done;
}
