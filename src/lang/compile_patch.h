/* Patches: text that changes a chart of a program that is already loaded. They add to the program,
 * so no agent may be thinking meanwhile. A call that fails leaves the program as it was. */
#ifndef IMPEL_LANG_COMPILE_PATCH_H
#define IMPEL_LANG_COMPILE_PATCH_H

#include "lang/compile.h"

/* It lies in the program's arena. */
typedef struct compiled_patch compiled_patch;

/* Compiles the request's one source for a chart of that entity. The same text under the same path
 * gives the same patch again, and adds nothing. Fails as imp_compile does. */
impel_status imp_compile_patch(const compile_request *request, program *target,
                               const entity_def *entity, const compiled_patch **out);

/* The chart that it names, as that was loaded. */
const chart_def *imp_patch_subject(const compiled_patch *self);

/* Its text, as it was read. */
const source_file *imp_patch_source(const compiled_patch *self);

/* The form that a chart has after those patches of it, in that order; with none, the chart itself.
 * A new form joins the program's charts, and the same list gives it again. Fails with
 * IMPEL_BAD_PROGRAM if a patch does not fit the form before it, or with IMPEL_NO_MEMORY. The
 * request's sources are not used. */
impel_status imp_patched_form(const compile_request *request, program *target,
                              const chart_def *original, const compiled_patch *const *patches,
                              size_t patch_count, const chart_def **out);

/* For a patched form: gives the last of its patches, and steps back to the form before that. */
const compiled_patch *imp_last_patch(const program *target, const chart_def **form);

/* The patch that declares a slot, and the one in a file; NULL if that is the program's own. */
const compiled_patch *imp_patch_of_slot(const program *target, const slot_def *slot);
const compiled_patch *imp_patch_in_file(const program *target, uint32_t file);

/* Those of the behavior, and of every patch that has been compiled for it. */
const shape *imp_variables_with_patches(const program *target, const behavior_def *subject);

/* Makes several of those calls all or nothing: takes back whatever they have added since `earlier`
 * was copied from the program. */
void imp_rewind_program(program *self, const program *earlier);

#endif
