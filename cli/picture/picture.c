// Cairo encodes the picture into memory, and the bytes are then written to the file in one step.
#include "cli/picture/picture.h"

#include "cli/output_file.h"
#include "cli/report.h"

#include <cairo-svg.h>
#include <pango/pangocairo.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool has_ending(const char *path, const char *ending) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

bool read_picture_path(const option_spec *option, const char *text) {
    if (!has_ending(text, ".png") && !has_ending(text, ".svg")) {
        report_error("--%s: '%s' does not end in .png or .svg", option->name, text);
        return false;
    }
    *(const char **)option->target = text;
    return true;
}

static cairo_status_t append(void *stream, const unsigned char *bytes, unsigned int size) {
    return fwrite(bytes, 1, size, stream) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
}

bool picture_open(picture *self, const char *path, int width, int height) {
    *self = (picture){.path = path};
    self->stream = open_memstream(&self->bytes, &self->size);
    bool is_svg = has_ending(path, ".svg");
    self->texts =
        self->stream && is_svg ? open_memstream(&self->text_bytes, &self->text_size) : NULL;
    if (!self->stream || (is_svg && !self->texts)) {
        if (self->stream) {
            fclose(self->stream);
            free(self->bytes);
        }
        report_out_of_memory();
        return false;
    }
    // Cairo keeps any failure in its context, and picture_close() reports it.
    cairo_surface_t *surface = NULL;
    if (is_svg) {
        surface = cairo_svg_surface_create_for_stream(append, self->stream, width, height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    } else {
        surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    }
    self->cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return true;
}

// Inserts the SVG's <text> elements before its closing tag. They are written by hand, because cairo
// would turn text into outlines.
static bool add_texts(picture *self) {
    if (fflush(self->texts) != 0 || fflush(self->stream) != 0) {
        return false;
    }
    size_t end = self->size;
    while (end > 0 && self->bytes[--end] != '<') {
    }
    return fseek(self->stream, (long)end, SEEK_SET) == 0 &&
           fprintf(self->stream, "%s</svg>\n", self->text_bytes) > 0;
}

static cairo_status_t encode(picture *self) {
    cairo_surface_t *surface = cairo_get_target(self->cairo);
    if (cairo_status(self->cairo) != CAIRO_STATUS_SUCCESS) {
        return cairo_status(self->cairo);
    }
    if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
        return cairo_surface_write_to_png_stream(surface, append, self->stream);
    }
    cairo_surface_finish(surface);
    return add_texts(self) ? cairo_surface_status(surface) : CAIRO_STATUS_NO_MEMORY;
}

bool picture_close(picture *self, bool keep) {
    cairo_status_t status = keep ? encode(self) : CAIRO_STATUS_SUCCESS;
    cairo_destroy(self->cairo);
    if (self->texts) {
        fclose(self->texts);
        free(self->text_bytes);
    }
    if (fclose(self->stream) != 0) {
        status = CAIRO_STATUS_NO_MEMORY;
    }
    if (keep && status != CAIRO_STATUS_SUCCESS) {
        report_error("%s: cannot draw: %s", self->path, cairo_status_to_string(status));
        keep = false;
    }
    bool written = keep && output_file_write(self->path, self->bytes, self->size);
    free(self->bytes);
    return written;
}

void set_color(cairo_t *cairo, uint32_t rgb, double opacity) {
    cairo_set_source_rgba(cairo, (rgb >> 16 & 0xFF) / 255.0, (rgb >> 8 & 0xFF) / 255.0,
                          (rgb & 0xFF) / 255.0, opacity);
}

// Pango finds a font for each script in the text, and joins and orders the letters.
static PangoLayout *lay_out(cairo_t *cairo, double size, const char *text) {
    PangoLayout *layout = pango_cairo_create_layout(cairo);
    PangoFontDescription *font = pango_font_description_from_string("sans-serif");
    pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

// Frees a layout, and returns its width.
static double finish_layout(PangoLayout *layout) {
    int width = 0;
    pango_layout_get_size(layout, &width, NULL);
    g_object_unref(layout);
    return (double)width / PANGO_SCALE;
}

double draw_text(cairo_t *cairo, double x, double y, double size, uint32_t rgb, const char *text) {
    PangoLayout *layout = lay_out(cairo, size, text);
    set_color(cairo, rgb, 1);
    cairo_move_to(cairo, x, y);
    pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout, 0));
    cairo_new_path(cairo);
    return x + finish_layout(layout);
}

double text_width(cairo_t *cairo, double size, const char *text) {
    return finish_layout(lay_out(cairo, size, text));
}

void picture_write(picture *self, double x, double y, double size, uint32_t rgb, const char *text) {
    static const char markup[] = "&<>\"'";
    static const char *const escapes[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    if (!self->texts) {
        draw_text(self->cairo, x, y, size, rgb, text);
        return;
    }
    fprintf(self->texts,
            "<text x=\"%g\" y=\"%g\" font-family=\"sans-serif\" font-size=\"%g\" fill=\"#%06X\">",
            x, y, size, (unsigned)rgb);
    for (const char *c = text; *c; c++) {
        const char *special = strchr(markup, *c);
        if (special) {
            fputs(escapes[special - markup], self->texts);
        } else {
            fputc(*c, self->texts);
        }
    }
    fputs("</text>\n", self->texts);
}
