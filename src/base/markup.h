// Text in HTML and XML.
#ifndef NDL_BASE_MARKUP_H
#define NDL_BASE_MARKUP_H

#include "base/writer.h"

// Any bytes, as the text of an element or of a quoted attribute, in HTML or XML. Control characters
// and bytes that are not UTF-8 are shown as \xNN.
void ndl_html_text(ndl_writer *w, const char *text);

#endif
