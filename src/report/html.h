// The parts of the HTML report that other pages can use too.
#ifndef NDL_REPORT_HTML_H
#define NDL_REPORT_HTML_H

#include "base/markup.h"
#include "nodeline/check.h"

// The script goes at the end of the body. It brings to life each map view, and makes each
// <svg class="zoomable" viewBox="..."> pan and zoom.
extern const ndl_bytes ndl_html_style, ndl_html_script;

typedef struct ndl_map_view_options {
    const struct ndl_assets *assets; // With these, a tree and a search, the worst views are drawn.
    const char *inputs; // For commands, such as " a.wad b.wad": quoted for a shell. May be NULL.
    bool deferred;      // The script leaves it alone, for the report's own navigation to show.
    const char *rating; // Such as "danger", if the map has one that is not from `limits`.
    bool is_estimate;   // That rating is.
} ndl_map_view_options;

// One map's summary, plan and findings. Needs only `target`, `findings`, and `map` or `entry`.
// Without a search, its heat is the estimate's. `options` may be NULL.
NDL_NODISCARD ndl_status ndl_html_map_view(ndl_writer *w, const ndl_map_check *result,
                                           const ndl_map_view_options *options, ndl_error *err);

#endif
