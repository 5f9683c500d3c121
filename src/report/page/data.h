// The JSON that the page's script reads. Its form is private to the two.
#ifndef NDL_REPORT_PAGE_DATA_H
#define NDL_REPORT_PAGE_DATA_H

#include "nodeline/json.h"
#include "plan/drawing.h"
#include "report/html.h"

// The first failure is kept, and the output is then of no use.
typedef struct ndl_page_data {
    ndl_json json;
    ndl_writer scratch; // For a string under way.
    ndl_status status;
    ndl_error *err;
} ndl_page_data;

// ---- data.c ----

// These write a script element of JSON, with an object open in between.
ndl_page_data ndl_data_begin(ndl_writer *w, ndl_error *err);
NDL_NODISCARD ndl_status ndl_data_end(ndl_page_data *data);

void ndl_data_out_of_memory(ndl_page_data *data);

// As ndl_printable shows it.
void ndl_data_name(ndl_page_data *data, const char *key, const char *text);

// A page is for others, so it leaves out the folder of a file that was named from the root. This
// gives the rest of such a path.
const char *ndl_without_local_folder(const char *path);

// A text that may mention `path`, without that folder. `path` may be NULL.
void ndl_data_text(ndl_page_data *data, const char *key, const char *text, const char *path);

// In SVG's syntax. Empties the path.
void ndl_data_path(ndl_page_data *data, const char *key, ndl_path *path);

void ndl_data_colour(ndl_page_data *data, const char *key, uint32_t colour);
void ndl_data_units(ndl_page_data *data, const char *key, ndl_fixed value);

// Any bytes, as a data: URL.
void ndl_data_file(ndl_page_data *data, const char *key, ndl_bytes file);

// An indexed image as a data: URL. Pixels of index `clear` are transparent; NDL_NONE for none.
void ndl_data_image(ndl_page_data *data, const char *key, const ndl_image *image,
                    const ndl_palette *palette, uint32_t clear);

// ---- map_data.c: these add members to the open object ----

void ndl_data_totals(ndl_page_data *data, const uint32_t *totals, uint32_t waived);
void ndl_data_findings(ndl_page_data *data, const ndl_findings *findings);

// The name, the target, the totals and the peaks' counts.
void ndl_data_summary(ndl_page_data *data, const ndl_map_check *result);

// ---- view_data.c ----

void ndl_data_views(ndl_page_data *data, const ndl_map_check *result,
                    const ndl_map_view_options *options);

#endif
