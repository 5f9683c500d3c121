// A check, or the list of rules, as text for people and for programs.
#ifndef NODELINE_FINDINGS_H
#define NODELINE_FINDINGS_H

#include "nodeline/check.h"
#include "nodeline/json.h"

NDL_BEGIN_DECLS

// Zeroed, these give the short form: a few findings of each group, and one line for all notes.
typedef struct ndl_findings_options {
    bool notes; // List notes as warnings are listed.
    bool all;   // List every finding of a group, and those that are in the baseline.
} ndl_findings_options;

// The caller frees what these put in `out`. It is safe to print on a terminal.

NDL_NODISCARD ndl_status ndl_findings_text(const ndl_check *check,
                                           const ndl_findings_options *options, ndl_buffer *out,
                                           ndl_error *err);

// Workflow commands for GitHub Actions: one annotation for each group, errors first.
NDL_NODISCARD ndl_status ndl_findings_github(const ndl_check *check,
                                             const ndl_findings_options *options, ndl_buffer *out,
                                             ndl_error *err);

// Every rule, with what it finds, its symptom and its cure.
NDL_NODISCARD ndl_status ndl_rules_text(ndl_buffer *out, ndl_error *err);

// These add members to the object that is open. docs/checking.md lists them.
void ndl_findings_json(const ndl_check *check, ndl_json *json);
void ndl_rules_json(ndl_json *json);

// A whole SARIF 2.1.0 log, for code-scanning pages. Notes are left out unless they are asked for.
void ndl_findings_sarif(const ndl_check *check, const ndl_findings_options *options,
                        ndl_json *json);

NDL_END_DECLS

#endif
