// What the forms of findings as text share.
#ifndef NDL_REPORT_FINDINGS_TEXT_H
#define NDL_REPORT_FINDINGS_TEXT_H

#include "base/writer.h"
#include "nodeline/findings.h"

// A line for each of the findings that the options list, and one for the rest, each after `indent`.
void ndl_write_group_lines(ndl_writer *w, const ndl_finding_group *group,
                           const ndl_findings_options *options, const char *indent);

// The line that ends the output.
void ndl_write_check_totals(ndl_writer *w, const ndl_check *check);

#endif
