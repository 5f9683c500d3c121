// Painting as SVG elements.
#include <stdlib.h>
#include <string.h>

#include "base/markup.h"
#include "plan/canvas.h"

// In heights of a capital, for common sans-serif fonts.
static const double FONT_SIZE = 1.45, LETTER_WIDTH = 0.75;

typedef struct svg_canvas {
    ndl_plan_canvas canvas;
    ndl_writer out;
    const char *group; // The name of the one that is open, or NULL.
    uint32_t floor_count;
    bool has_clip;
} svg_canvas;

static void write_attribute(ndl_writer *w, const char *name, double value)
{
    ndl_write_format(w, " %s=\"", name);
    ndl_write_number(w, value);
    ndl_write_text(w, "\"");
}

static void enter_group(svg_canvas *c, const char *name)
{
    if (name && c->group ? !strcmp(name, c->group) : name == c->group)
        return;
    if (c->group)
        ndl_write_text(&c->out, "</g>\n");
    if (name)
        ndl_write_format(&c->out, "<g class=\"%s\">\n", name);
    c->group = name;
}

static void write_clip(svg_canvas *c)
{
    ndl_write_text(&c->out, "<clipPath id=\"floors\">");
    for (uint32_t i = 0; i < c->floor_count; i++)
        ndl_write_format(&c->out, "<use xlink:href=\"#floor%u\"/>", i);
    ndl_write_text(&c->out, "</clipPath>\n");
    c->has_clip = true;
}

static void paint_path(ndl_plan_canvas *canvas, const ndl_paint *paint, const ndl_path *path)
{
    svg_canvas *c = (svg_canvas *)canvas;
    if (!path->count)
        return;
    enter_group(c, paint->name);
    if (paint->only_floor && !c->has_clip)
        write_clip(c);
    ndl_write_format(&c->out, "<path %s=\"#%06x\"", paint->width > 0 ? "stroke" : "fill",
                     paint->colour);
    if (paint->width > 0)
        write_attribute(&c->out, "stroke-width", paint->width);
    if (paint->opacity < 1)
        write_attribute(&c->out, paint->width > 0 ? "stroke-opacity" : "fill-opacity",
                        paint->opacity);
    if (paint->is_floor)
        ndl_write_format(&c->out, " id=\"floor%u\"", c->floor_count++);
    if (paint->only_floor) // Smoothing would leave seams between the cells.
        ndl_write_text(&c->out, " clip-path=\"url(#floors)\" shape-rendering=\"crispEdges\"");
    ndl_write_text(&c->out, " d=\"");
    ndl_write_path(&c->out, path->points, path->count);
    ndl_write_text(&c->out, "\"/>\n");
}

static void write_text(ndl_plan_canvas *canvas, const ndl_label *label, const char *text)
{
    ndl_writer *out = &((svg_canvas *)canvas)->out;
    char shown[256];
    double fitting = label->room / (label->size * LETTER_WIDTH);
    ndl_printable(shown, fitting < sizeof shown - 1 ? (size_t)fitting + 1 : sizeof shown, text);
    ndl_write_format(out, "<text fill=\"#%06x\"%s", label->colour,
                     label->ends_here ? " text-anchor=\"end\"" : "");
    write_attribute(out, "x", label->x);
    write_attribute(out, "y", label->y);
    write_attribute(out, "font-size", label->size * FONT_SIZE);
    ndl_write_text(out, ">");
    ndl_html_text(out, shown);
    ndl_write_text(out, "</text>\n");
}

static ndl_status finish(ndl_plan_canvas *canvas, ndl_buffer *out, ndl_error *err)
{
    svg_canvas *c = (svg_canvas *)canvas;
    enter_group(c, NULL);
    ndl_write_text(&c->out, "</svg>\n");
    ndl_status status = ndl_writer_finish(&c->out, out, err);
    free(c);
    return status;
}

ndl_plan_canvas *ndl_svg_canvas(uint32_t width, uint32_t height, const char *title)
{
    svg_canvas *c = calloc(1, sizeof *c);
    if (!c)
        return NULL;
    c->canvas = (ndl_plan_canvas){paint_path, write_text, finish};
    ndl_write_format(
        &c->out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" "
        "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%u\" height=\"%u\" "
        "viewBox=\"0 0 %u %u\" fill=\"none\" stroke-linecap=\"round\" "
        "stroke-linejoin=\"round\" font-family=\"Helvetica, Arial, sans-serif\">\n<title>",
        width, height, width, height);
    ndl_html_text(&c->out, title);
    ndl_write_text(&c->out, "</title>\n");
    return &c->canvas;
}
