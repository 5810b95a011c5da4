#include "save/forms.h"

#include "chart/saving.h"
#include "lang/compile_patch.h"
#include "plan/charts.h"

typedef struct passing_form {
    const agent *owner;
    const chart_def *def;
    const compiled_patch *alone; /* in place of a form */
} passing_form;

/* The forms that one chart of one agent goes through. */
typedef struct form_course {
    const chart_def *latest; /* so far */
    const chart_def *final;  /* as the game's side has it */
} form_course;

static void note(writing *self, passing_form noted)
{
    arena *scratch = self->saver.scratch;
    uint64_t hash = imp_hash_number(noted.def ? (uintptr_t)noted.def : (uintptr_t)noted.alone);
    if (!imp_table_find(&self->forms_seen, hash, NULL, NULL)) {
        passing_form *kept = ARENA_NEW(scratch, passing_form);
        *kept = noted;
        (void)imp_table_add(&self->forms_seen, &scratch->allocator, hash, kept);
        (void)VEC_PUSH(&scratch->allocator, &self->forms, kept);
    }
}

void imp_note_passing_form(writing *self, const agent *owner, const chart_def *form)
{
    if (form != form->original) {
        note(self, (passing_form){owner, .def = form});
    }
}

void imp_note_spawning_patch(writing *self, const agent *owner, const step_def *goal)
{
    const compiled_patch *patch = imp_patch_in_file(owner->mind.image->program, goal->where.file);
    if (patch) {
        note(self, (passing_form){owner, .alone = patch});
    }
}

bool imp_note_declaring_patches(writing *self, const agent *owner, const variables *held)
{
    bool has_any = false;
    for (uint32_t i = 0; held && i < held->count; i++) {
        const slot_def *slot = &held->shape->slots[i];
        if (slot->patch && held->cells[i].bits) {
            has_any = true;
            note(self, (passing_form){
                           owner, .alone = imp_patch_of_slot(owner->mind.image->program, slot)});
        }
    }
    return has_any;
}

static void write_form(writing *self, const agent *owner, const chart_def *form)
{
    const behavior_def *holder = owner->entity->def->behaviors;
    while (holder->chart != form->original) {
        holder++;
    }
    imp_begin_map(self->out, NULL);
    imp_write_bits(self->out, "behavior", holder->fingerprint);
    imp_write_bits(self->out, "form", form->fingerprint);
    imp_end_datum(self->out);
    imp_note_passing_form(self, owner, form);
}

void imp_write_waiting_forms(writing *self, const agent *owner, const waiting_event *written)
{
    if (written->forms.first) {
        imp_begin_list(self->out, "forms");
        LIST_FOR_EACH (chart_form, each, &written->forms, link) {
            write_form(self, owner, each->def);
        }
        imp_end_datum(self->out);
    }
}

void imp_write_present_forms(writing *self, const agent *owner)
{
    imp_begin_list(self->out, "forms");
    LIST_FOR_EACH (waiting_event, waiting, &owner->events, event.link) {
        LIST_FOR_EACH (chart_form, each, &waiting->forms, link) {
            write_form(self, owner, imp_chart_form(owner, each->def->original));
        }
    }
    imp_end_datum(self->out);
}

static void write_patches(writing *self, const passing_form *written)
{
    VEC(const source_file *) sources = {0};
    const chart_def *form = written->def;
    do {
        const compiled_patch *last =
            form ? imp_last_patch(written->owner->mind.image->program, &form) : written->alone;
        (void)VEC_PUSH(&self->saver.scratch->allocator, &sources, imp_patch_source(last));
    } while (form && form != form->original);
    imp_begin_list(self->out, "patches");
    for (size_t i = sources.count; i-- > 0;) {
        imp_begin_map(self->out, NULL);
        imp_write_word(self->out, "path", sources.items[i]->path);
        imp_write_word(self->out, "text", sources.items[i]->text);
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

void imp_write_passing_forms(writing *self)
{
    imp_begin_list(self->out, "passing_forms");
    for (size_t i = 0; i < self->forms.count; i++) {
        imp_begin_map(self->out, NULL);
        imp_write_bits(self->out, "agent", id_of(self->forms.items[i]->owner));
        write_patches(self, self->forms.items[i]);
        imp_end_datum(self->out);
    }
    imp_end_datum(self->out);
}

static impel_status build_form(reading *self, const agent *owner, const datum *patches)
{
    program *target = (program *)owner->mind.image->program;
    impel_source source = {0};
    compile_request request = {
        .allocator = &self->planner->store.pool.source, .sources = &source, .source_count = 1};
    const chart_def *form = NULL;
    impel_status status = IMPEL_OK;
    for (const datum *each = first_in(patches); each && status == IMPEL_OK; each = each->next) {
        const compiled_patch *patch = NULL;
        source.path = imp_load_name(&self->loader, each, "path");
        source.text = imp_load_name(&self->loader, each, "text");
        status = imp_compile_patch(&request, target, owner->entity->def, &patch);
        if (status != IMPEL_OK || (form && form->original != imp_patch_subject(patch))) {
            return status;
        }
        status = imp_patched_form(&request, target, form ? form : imp_patch_subject(patch), &patch,
                                  1, &form);
    }
    return status;
}

void imp_read_passing_forms(reading *self)
{
    store *shared = &self->planner->store;
    FOR_EACH_DATUM (each, list_at(self, self->loader.whole, "passing_forms")) {
        const read_agent *user = imp_find_read_agent(self, each, "agent");
        if (!user) {
            imp_reject_save(&self->loader, "a patch is of an agent that is not there");
        }
        if (build_form(self, user->agent, list_at(self, each, "patches")) == IMPEL_NO_MEMORY) {
            longjmp(*shared->pool.on_failure, 1);
        }
        image *linked = (image *)user->agent->mind.image;
        imp_planner_reserve(self->planner, linked->program->register_count);
        imp_image_extend(shared, linked);
    }
}

/* NULL if an edit has done away with it. */
static const chart_def *read_form(reading *self, const agent *owner, const datum *saved)
{
    const entity_def *entity = owner->entity->def;
    uint64_t holder = imp_load_bits(&self->loader, saved, "behavior");
    for (uint32_t i = 0; i < entity->behavior_count; i++) {
        const behavior_def *each = &entity->behaviors[i];
        if (each->chart && each->fingerprint == holder) {
            return imp_load_form(&self->loader, saved, imp_chart_form(owner, each->chart));
        }
    }
    return NULL;
}

static void follow(reading *self, read_agent *target, const chart_def *form)
{
    for (size_t i = 0; i < target->courses.count; i++) {
        if (target->courses.items[i]->final->original == form->original) {
            target->courses.items[i]->latest = form;
            return;
        }
    }
    form_course *added = ARENA_NEW(self->loader.scratch, form_course);
    *added = (form_course){form, imp_chart_form(target->agent, form->original)};
    (void)VEC_PUSH(&self->loader.scratch->allocator, &target->courses, added);
}

void imp_read_forms(reading *self, read_agent *target, const datum *saved)
{
    FOR_EACH_DATUM (each, list_at(self, saved, "forms")) {
        const chart_def *form = read_form(self, target->agent, each);
        if (form) {
            follow(self, target, form);
            imp_queue_chart_form(target->agent, form);
        }
    }
}

void imp_queue_final_forms(read_agent *target)
{
    for (size_t i = 0; i < target->courses.count; i++) {
        const form_course *each = target->courses.items[i];
        if (each->latest != each->final) {
            imp_queue_chart_form(target->agent, each->final);
        }
    }
}
