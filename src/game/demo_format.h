// The headers and footers of demos.
#ifndef NDL_GAME_DEMO_FORMAT_H
#define NDL_GAME_DEMO_FORMAT_H

#include "base/reader.h"
#include "base/writer.h"
#include "nodeline/demo.h"

// ---- demo_header.c ----

// Fills in the rules, the viewpoint and the kind of turns, and leaves the reader at the first tic.
NDL_NODISCARD ndl_status ndl_read_demo_header(ndl_reader *r, ndl_demo *demo, ndl_error *err);

void ndl_write_demo_header(ndl_writer *w, const ndl_demo *demo);

// ---- demo_footer.c ----

// From what follows the end marker. Anything that is not understood is passed over.
void ndl_read_demo_footer(ndl_bytes rest, ndl_demo *demo);

// Writes nothing unless there are rules that the header cannot hold.
void ndl_write_demo_footer(ndl_writer *w, const ndl_rules *rules);

#endif
