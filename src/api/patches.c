#include "api/patches.h"

#include "api/acts.h"
#include "api/compiling.h"
#include "api/values.h"
#include "base/files.h"
#include "program/chart.h"

static list *list_of(const applied_patch *patch)
{
    return patch->agent ? &patch->agent->patches : &patch->entity->patches;
}

/* NULL if memory ran out. */
static applied_patch *remember(impel_world *world, const applied_patch *added)
{
    applied_patch *patch = pool_take(&world->pool, sizeof *patch);
    if (!patch || !imp_table_add(&world->patches, &world->pool.allocator,
                                 imp_hash_number(added->serial), patch)) {
        imp_free(&world->pool.allocator, patch, sizeof *patch);
        return NULL;
    }
    *patch = *added;
    list_append(list_of(patch), &patch->link);
    return patch;
}

static void forget(impel_world *world, list *patches, applied_patch *patch)
{
    imp_table_remove(&world->patches, imp_hash_number(patch->serial), patch);
    list_remove(patches, &patch->link);
    pool_give(&world->pool, patch, sizeof *patch);
}

void imp_forget_patches(impel_world *world, list *patches)
{
    while (patches->first) {
        forget(world, patches, LIST_FIRST(patches, applied_patch, link));
    }
}

static bool write_form(impel_world *world, const agent_proxy *proxy, const chart_def *form)
{
    in_chart order = {{IN_CHART, 0}, proxy->id, form->index};
    return frame_add(&world->pending.changes, &order, sizeof order);
}

bool imp_patch_newcomer(impel_world *world, const agent_proxy *proxy)
{
    LIST_FOR_EACH (const applied_patch, each, &proxy->entity->patches, link) {
        if (each->form && !write_form(world, proxy, each->form)) {
            return false;
        }
    }
    return true;
}

/* One patch coming or going, which either happens for every agent or leaves no mark. */
typedef struct revision {
    impel_world *world;
    compilation compiler;
    loaded_program *owner;
    program earlier;
    size_t earlier_changes;
    applied_patch *patch;
    bool is_reverting;
    bool is_probing; /* leaves out the later patches of its list */
    VEC(const compiled_patch *) stack;
} revision;

static void begin_revision(revision *self, impel_world *world, loaded_program *owner,
                           const impel_source *source)
{
    *self = (revision){.world = world,
                       .owner = owner,
                       .earlier = *owner->program,
                       .earlier_changes = world->pending.changes.bytes.count};
    imp_begin_compiling(&self->compiler, world, source, source != NULL);
}

static void close_revision(revision *self)
{
    lock_take(&self->world->mailbox.lock);
    self->owner->takes_signals = self->owner->program->takes_signals;
    lock_release(&self->world->mailbox.lock);
    VEC_FREE(&self->world->pool.allocator, &self->stack);
}

static impel_status end_revision(revision *self, impel_status status)
{
    impel_world *world = self->world;
    if (status != IMPEL_OK) {
        imp_rewind_program(self->owner->program, &self->earlier);
        world->pending.changes.bytes.count = self->earlier_changes;
    }
    close_revision(self);
    return imp_end_compiling(&self->compiler, status);
}

/* Whether the patch is one of the same chart, and stays. */
static bool counts(const revision *self, const applied_patch *other)
{
    const applied_patch *patch = self->patch;
    return imp_patch_subject(other->compiled) == imp_patch_subject(patch->compiled) &&
           !(self->is_reverting && other == patch) &&
           !(self->is_probing && other->agent == patch->agent && other->serial > patch->serial);
}

/* The form that results from the entity's patches and an agent's `own`, in the order applied. */
static impel_status find_form(revision *self, const list *own, const chart_def **form)
{
    const applied_patch *shared = LIST_FIRST(&self->patch->entity->patches, applied_patch, link);
    const applied_patch *single = LIST_FIRST(own, applied_patch, link);
    self->stack.count = 0;
    while (shared || single) {
        const applied_patch **older =
            !single || (shared && shared->serial < single->serial) ? &shared : &single;
        if (counts(self, *older) &&
            !VEC_PUSH(&self->world->pool.allocator, &self->stack, (*older)->compiled)) {
            return IMPEL_NO_MEMORY;
        }
        *older = LIST_NEXT(*older, applied_patch, link);
    }
    return imp_patched_form(&self->compiler.request, self->owner->program,
                            imp_patch_subject(self->patch->compiled), self->stack.items,
                            self->stack.count, form);
}

static impel_status reform_agent(revision *self, const agent_proxy *proxy)
{
    const chart_def *form = NULL;
    impel_status status = find_form(self, &proxy->patches, &form);
    if (status == IMPEL_BAD_PROGRAM && !self->patch->agent) {
        char id[NUMBER_TEXT_SIZE];
        imp_format_cell(KIND_AGENT, bits_cell(proxy->id), id);
        imp_text_printf(&self->compiler.errors,
                        "\nnote: this is so for %s, which has patches of its own", id);
    }
    return form && !write_form(self->world, proxy, form) ? IMPEL_NO_MEMORY : status;
}

/* Also gives the form that the agents with no patches of their own share. */
static impel_status reform_entity(revision *self, const chart_def **shared)
{
    const slots *everyone = &self->world->agents;
    impel_status status = find_form(self, &(list){0}, shared);
    for (size_t slot = 0; *shared && status == IMPEL_OK && slot < everyone->all.count; slot++) {
        const agent_proxy *proxy = everyone->all.items[slot].item;
        if (!proxy || proxy->entity != self->patch->entity) {
            continue;
        }
        if (proxy->patches.first) {
            status = reform_agent(self, proxy);
        } else if (!write_form(self->world, proxy, *shared)) {
            status = IMPEL_NO_MEMORY;
        }
    }
    return status;
}

static void keep_form(const revision *self, const chart_def *form)
{
    applied_patch *latest = NULL;
    LIST_FOR_EACH (applied_patch, each, list_of(self->patch), link) {
        if (counts(self, each)) {
            each->form = NULL;
            latest = each;
        }
    }
    if (latest) {
        latest->form = form;
    }
}

bool imp_write_patch(frame *to, input_kind kind, const applied_patch *patch)
{
    const source_file *source = imp_patch_source(patch->compiled);
    in_patch order = {{kind, 0}, patch->serial, patch->agent ? patch->agent->id : 0};
    frame_begin(to, &order, sizeof order);
    imp_frame_put_string(to, patch->entity->name);
    imp_frame_put_string(to, source->path);
    imp_frame_put_text(to, source->text, source->length);
    return frame_end(to);
}

bool imp_write_dropped_patches(impel_world *world, const agent_proxy *proxy)
{
    LIST_FOR_EACH (const applied_patch, each, &proxy->patches, link) {
        if (!imp_write_patch(&world->pending.changes, IN_UNPATCH, each)) {
            return false;
        }
    }
    return true;
}

static impel_status revise(revision *self)
{
    if (!imp_write_patch(&self->world->pending.changes, self->is_reverting ? IN_UNPATCH : IN_PATCH,
                         self->patch)) {
        return IMPEL_NO_MEMORY;
    }
    const agent_proxy *only = self->patch->agent;
    const chart_def *form = NULL;
    impel_status status = only ? reform_agent(self, only) : reform_entity(self, &form);
    if (status != IMPEL_OK) {
        return status;
    }
    if (!imp_core_relink(&self->world->core, self->owner->id)) {
        return IMPEL_NO_MEMORY;
    }
    if (!only) {
        keep_form(self, form);
    }
    return IMPEL_OK;
}

/* Applying. */

static impel_status find_subject(impel_world *world, const impel_patch_desc *desc,
                                 applied_patch *patch)
{
    if (!desc->entity == !PACKED(desc->agent)) {
        return imp_fail(world, IMPEL_INVALID, "a patch is for either an agent or an entity");
    }
    if (desc->entity) {
        return imp_find_entity(world, desc->entity, &patch->entity);
    }
    impel_status status;
    patch->agent = imp_require_agent(world, desc->agent, &status);
    patch->entity = patch->agent ? patch->agent->entity : NULL;
    return status;
}

static impel_status add_patch(revision *self, const applied_patch *added)
{
    impel_world *world = self->world;
    applied_patch *patch = self->patch = remember(world, added);
    if (!patch) {
        return IMPEL_NO_MEMORY;
    }
    impel_status status = revise(self);
    if (status == IMPEL_OK) {
        world->patch_count++;
    } else {
        forget(world, list_of(patch), patch);
    }
    return status;
}

static impel_status apply(impel_world *world, const impel_patch_desc *desc, impel_patch_id *out)
{
    applied_patch added = {.serial = world->patch_count + 1};
    impel_status status = find_subject(world, desc, &added);
    if (!added.entity) {
        return status;
    }
    wait_for_loop(world);
    catch_up_on_mail(world);
    revision self;
    begin_revision(&self, world, added.entity->owner, &desc->source);
    status = imp_compile_patch(&self.compiler.request, self.owner->program, added.entity->def,
                               &added.compiled);
    if (status == IMPEL_OK) {
        status = add_patch(&self, &added);
    }
    if (status == IMPEL_OK && out) {
        out->serial = added.serial;
    }
    return end_revision(&self, status);
}

/* Before anything else, since the file hook may do as it likes with the world. */
static impel_status read_source(impel_world *world, const char *path, text *into)
{
    const impel_file_hook *files = &world->options.files;
    const char *bytes = NULL;
    size_t size = 0;
    world->callback_depth++;
    impel_status status = imp_open_through(files, path, &bytes, &size);
    bool exists = status == IMPEL_OK;
    if (exists && size > 0) {
        imp_text_append(into, bytes, size);
    }
    if (exists && files->close) {
        files->close(bytes, size, files->user);
    }
    world->callback_depth--;
    if (status == IMPEL_NOT_FOUND) {
        return imp_fail(world, IMPEL_NOT_FOUND, "%s: error: cannot read this file: %s", path,
                        imp_why_unread());
    }
    return !exists || into->failed ? imp_out_of_memory(world) : IMPEL_OK;
}

impel_status impel_patch_apply(impel_world *world, const impel_patch_desc *given,
                               impel_patch_id *out)
{
    impel_patch_desc desc;
    impel_status status = READ_OPTIONS(world, impel_patch_desc, source, given, &desc);
    if (status != IMPEL_OK) {
        return status;
    }
    if (desc.source.text) {
        desc.source.path = desc.source.path ? desc.source.path : "patch";
        return apply(world, &desc, out);
    }
    if (!desc.source.path) {
        return imp_fail(world, IMPEL_INVALID, "the patch has neither a text nor a path");
    }
    text read = {.allocator = &world->options.allocator};
    status = read_source(world, desc.source.path, &read);
    if (status == IMPEL_OK) {
        desc.source.text = imp_text_string(&read);
        desc.source.length = read.bytes.count;
        status = apply(world, &desc, out);
    }
    imp_text_free(&read);
    return status;
}

impel_status impel_patch_revert(impel_world *world, impel_patch_id patch_id)
{
    if (!is_usable(world)) {
        return why_unusable(world);
    }
    applied_patch *patch =
        imp_table_find(&world->patches, imp_hash_number(patch_id.serial), NULL, NULL);
    if (!patch) {
        return imp_fail(world, IMPEL_STALE_ID, "there is no such patch; was it reverted?");
    }
    wait_for_loop(world);
    catch_up_on_mail(world);
    revision self;
    begin_revision(&self, world, patch->entity->owner, NULL);
    self.patch = patch;
    self.is_reverting = true;
    impel_status status = revise(&self);
    if (status == IMPEL_OK) {
        forget(world, list_of(patch), patch);
    } else if (status == IMPEL_BAD_PROGRAM) {
        imp_text_printf(&self.compiler.errors,
                        "\nnote: a later patch depends on the one to be reverted");
        status = IMPEL_IN_USE;
    }
    return end_revision(&self, status);
}

/* Putting back. */

/* Tells the listener if the status is a failure. False if memory ran out. */
static bool end_quietly(revision *self, impel_status status, const source_file *source,
                        const patch_listener *listener)
{
    bool had_memory = status != IMPEL_NO_MEMORY && !self->compiler.errors.failed;
    if (had_memory && status != IMPEL_OK) {
        listener->left_off(listener->user, self->patch->agent, source,
                           imp_text_string(&self->compiler.errors));
    }
    close_revision(self);
    frame_clear(&self->compiler.warnings);
    (void)imp_end_compiling(&self->compiler, IMPEL_OK);
    return had_memory;
}

bool imp_reinstate_patch(impel_world *world, loaded_entity *entity, agent_proxy *proxy,
                         uint64_t serial, const source_file *source, const patch_listener *listener)
{
    applied_patch added = {.serial = serial, .entity = entity, .agent = proxy};
    impel_source given = {source->path, source->text, source->length};
    revision self;
    begin_revision(&self, world, entity->owner, &given);
    self.patch = &added;
    impel_status status = imp_compile_patch(&self.compiler.request, self.owner->program,
                                            entity->def, &added.compiled);
    if (status == IMPEL_OK && !remember(world, &added)) {
        status = IMPEL_NO_MEMORY;
    }
    return end_quietly(&self, status, source, listener);
}

/* If all the patches of its chart do not fit together, it stays if it fits those before it. */
static bool fit_patch(impel_world *world, applied_patch *patch, const patch_listener *listener)
{
    const list *own = patch->agent ? &patch->agent->patches : &(list){0};
    const chart_def *form = NULL;
    revision self;
    begin_revision(&self, world, patch->entity->owner, NULL);
    self.patch = patch;
    impel_status status = find_form(&self, own, &form);
    if (status == IMPEL_BAD_PROGRAM) {
        imp_text_clear(&self.compiler.errors);
        self.is_probing = true;
        status = find_form(&self, own, &form);
    }
    if (status == IMPEL_OK) {
        keep_form(&self, form);
    }
    bool had_memory = end_quietly(&self, status, imp_patch_source(patch->compiled), listener);
    if (status != IMPEL_OK) {
        forget(world, list_of(patch), patch);
    }
    return had_memory;
}

bool imp_fit_patches(impel_world *world, loaded_entity *entity, agent_proxy *proxy,
                     const patch_listener *listener)
{
    applied_patch *next =
        LIST_FIRST(proxy ? &proxy->patches : &entity->patches, applied_patch, link);
    while (next) {
        applied_patch *patch = next;
        next = LIST_NEXT(patch, applied_patch, link);
        if (!fit_patch(world, patch, listener)) {
            return false;
        }
    }
    return true;
}

static bool patches_chart(const list *patches, const chart_def *subject)
{
    LIST_FOR_EACH (const applied_patch, each, patches, link) {
        if (imp_patch_subject(each->compiled) == subject) {
            return true;
        }
    }
    return false;
}

const chart_def *imp_patched_chart(const agent_proxy *proxy, size_t index)
{
    LIST_FOR_EACH (const applied_patch, each, &proxy->patches, link) {
        if (each->form && index-- == 0) {
            return each->form;
        }
    }
    LIST_FOR_EACH (const applied_patch, each, &proxy->entity->patches, link) {
        if (each->form && !patches_chart(&proxy->patches, imp_patch_subject(each->compiled)) &&
            index-- == 0) {
            return each->form;
        }
    }
    return NULL;
}
