/* Gives each behavior that is an SCXML chart that chart, and all that it may invoke. */
#include "lang/scxml_files.h"

#include "lang/chart_draft.h"

#include <inttypes.h>

/* A chart that an <invoke> may choose as it runs. */
typedef struct candidate {
    const char *name; /* the invocable's key */
    const scxml_unit *unit;
} candidate;

typedef struct candidates {
    table by_key;
    VEC(const candidate *) all;
} candidates;

typedef struct chart_loader {
    scxml_files files;
    arena *scratch;
    diagnostics *log;
    word_pool *words;
    table used_by_from; /* the roots of those files */

    entity_node *entity;
    table declared; /* the roots of the charts whose declarations it has */
    scxml_source *source;
    table units; /* of that source, by their roots */
} chart_loader;

static uint64_t hash_of(const xml_node *root)
{
    location where = root->where;
    return imp_hash_number(imp_hash_number((uint64_t)where.line << 32 | where.column) ^ where.file);
}

static bool is_itself(const void *item, const void *key)
{
    return item == key;
}

static bool has_root(const void *unit, const void *root)
{
    return ((const scxml_unit *)unit)->root == root;
}

static bool is_in(const table *set, const xml_node *root)
{
    return imp_table_find(set, hash_of(root), is_itself, root);
}

/* Returns whether it is new there. */
static bool put_in(chart_loader *self, table *set, const xml_node *root)
{
    return !is_in(set, root) &&
           imp_table_add(set, &self->scratch->allocator, hash_of(root), (xml_node *)root);
}

/* It is read later, so that a chain of files takes no stack. NULL if there is no root. */
static const scxml_unit *unit_at(chart_loader *self, const xml_node *root)
{
    scxml_unit *unit = root ? imp_table_find(&self->units, hash_of(root), has_root, root) : NULL;
    if (root && !unit) {
        unit = ARENA_NEW(self->scratch, scxml_unit);
        unit->root = root;
        (void)imp_table_add(&self->units, &self->scratch->allocator, hash_of(root), unit);
        APPEND(self->scratch, &self->source->units, unit);
    }
    return unit;
}

static const xml_node *require_chart(chart_loader *self, const char *path, location where)
{
    uint32_t file = imp_require_file(&self->files, path, where);
    return file == NO_INDEX ? NULL : imp_require_root(&self->files, file);
}

static bool ends_with(const char *words, const char *ending)
{
    size_t length = strlen(words);
    return length >= strlen(ending) && same_name(words + length - strlen(ending), ending);
}

/* NULL, with no error, if the file may well be something else. */
static const xml_node *find_chart(chart_loader *self, const char *src, location where)
{
    const char *path = imp_path_in_url(self->scratch, src);
    uint32_t file = imp_find_file(&self->files, path, where);
    if (ends_with(path, ".scxml")) {
        if (file != NO_INDEX) {
            return imp_require_root(&self->files, file);
        }
        imp_warning(self->log, where, "cannot read '%s', so it cannot be invoked", path);
    }
    const xml_node *root = file == NO_INDEX ? NULL : imp_document_in(&self->files, file)->root;
    return root && same_name(root->name.local, "scxml") ? root : NULL;
}

static void offer(chart_loader *self, candidates *into, const char *key, const xml_node *root)
{
    if (root && !imp_names_find(&into->by_key, key)) {
        candidate *added = ARENA_NEW(self->scratch, candidate);
        *added = (candidate){key, unit_at(self, root)};
        file_by_name(self->scratch, &into->by_key, added);
        APPEND(self->scratch, &into->all, added);
    }
}

/* The files that the string literals in some code name. An apostrophe in a comment may hide those
 * on the rest of its line. */
static void offer_named(chart_loader *self, candidates *into, const xml_text *code, location chart)
{
    xml_cursor cursor = {.text = code};
    for (const char *at = code->bytes; (at = strpbrk(at, "\"'")); at += *at != '\0') {
        size_t length = imp_quoted_length(at);
        const char *src = imp_copy_text(&self->scratch->allocator, at + 1, length);
        if (ends_with(src, ".scxml") || ends_with(src, ".xml") || strncmp(src, "file:", 5) == 0) {
            location where = imp_xml_locate(&cursor, (size_t)(at - code->bytes));
            offer(self, into, src, find_chart(self, src, where.file == chart.file ? where : chart));
        }
        at += length + 1;
    }
}

static candidates find_candidates(chart_loader *self, const scxml_chart *chart)
{
    candidates found = {0};
    for (size_t i = 0; i < chart->code.count; i++) {
        const scxml_code *each = &chart->code.items[i];
        offer_named(self, &found, each->source, chart->spec->where);
        if (each->second) {
            offer_named(self, &found, each->second, chart->spec->where);
        }
    }
    for (size_t i = 0; i < chart->values.count; i++) {
        const scxml_value *each = &chart->values.items[i];
        offer(self, &found, each->literal,
              each->src ? find_chart(self, each->src->bytes, each->src->anchors->where)
                        : each->chart);
    }
    return found;
}

static void give_charts(chart_loader *self, invoke_spec *invoke, const candidates *choices)
{
    arena *kept = self->files.host.kept;
    invocable *entries = ARENA_ARRAY(kept, invocable, choices->all.count);
    for (size_t i = 0; i < choices->all.count; i++) {
        entries[i].key = imp_arena_string(kept, choices->all.items[i]->name);
        APPEND(self->scratch, &self->source->links,
               (scxml_link){invoke, &entries[i], choices->all.items[i]->unit});
    }
    invoke->charts = entries;
    invoke->chart_count = (uint32_t)choices->all.count;
}

static void link_invocations(chart_loader *self, const scxml_chart *chart)
{
    const invoke_spec *first_computed = NULL;
    for (size_t i = 0; i < chart->invocations.count; i++) {
        const scxml_invocation *call = &chart->invocations.items[i];
        invoke_spec *invoke = call->invoke;
        bool is_computed = invoke->source.computed || invoke->document;
        candidates choices = {0};
        if (call->inline_chart) {
            offer(self, &choices, "", call->inline_chart);
        } else if (self->files.syntax_only) {
            continue;
        } else if (call->src) {
            const char *path = imp_path_in_url(self->scratch, call->src->bytes);
            offer(self, &choices, invoke->source.literal,
                  require_chart(self, path, call->src->anchors->where));
        } else if (is_computed && first_computed) {
            invoke->charts = first_computed->charts;
            invoke->chart_count = first_computed->chart_count;
            continue;
        } else if (is_computed) {
            choices = find_candidates(self, chart);
            first_computed = invoke;
        }
        give_charts(self, invoke, &choices);
    }
}

static void require_model(chart_loader *self, const scxml_chart *chart)
{
    if (chart->unknown_model) {
        imp_error(self->log, chart->unknown_model->anchors->where,
                  "unknown data model '%s'; there are 'null', 'ecmascript' and 'impel'",
                  chart->unknown_model->bytes);
    } else if (chart->spec->model == MODEL_ECMASCRIPT && !IMPEL_WITH_DUKTAPE) {
        imp_error(self->log, chart->spec->where,
                  "this chart needs ECMAScript, but Impel was built without Duktape");
    }
}

static void add_declarations(chart_loader *self, const scxml_chart *chart)
{
    for (size_t i = 0; i < chart->declarations.count; i++) {
        parser *p =
            imp_parser_in_xml(self->log, self->words, chart->declarations.items[i], "{", "}");
        (void)imp_parse_members(p, self->entity);
        imp_expect_end_of_xml(p);
    }
}

static void read_unit(chart_loader *self, scxml_unit *unit)
{
    scxml_chart *chart = unit->read = imp_read_scxml(&self->files.host, unit->root);
    if (!chart) {
        self->log->file_missing = true;
        return;
    }
    if (!chart->spec->name) {
        const char *stem = imp_file_stem(&self->files, unit->root->where.file);
        chart->spec->name = unit->root->parent ? imp_format(self->files.host.kept, "%s@%" PRIu32,
                                                            stem, unit->root->where.line)
                                               : stem;
    }
    link_invocations(self, chart);
    if (self->files.syntax_only) {
        chart_builder builder = imp_chart_builder(self->log, self->scratch);
        self->log->latest = chart->spec->where;
        (void)imp_build_chart(&builder, chart->spec);
        return;
    }
    require_model(self, chart);
    if (put_in(self, &self->declared, unit->root)) {
        add_declarations(self, chart);
    }
}

/* NULL after an error in the chart itself. */
static const scxml_source *load_source(chart_loader *self, const xml_node *root)
{
    self->source = ARENA_NEW(self->scratch, scxml_source);
    self->units = (table){0};
    const scxml_unit *top = unit_at(self, root);
    for (size_t i = 0; i < self->source->units.count; i++) {
        read_unit(self, self->source->units.items[i]);
    }
    return top && top->read ? self->source : NULL;
}

static void enter_entity(chart_loader *self, entity_node *entity)
{
    self->entity = entity;
    self->declared = (table){0};
}

/* A chart's declarations may add behaviors as this goes. */
static void load_each_from(chart_loader *self)
{
    for (size_t i = 0; i < self->entity->behaviors.count && !self->files.syntax_only; i++) {
        chart_node *chart = self->entity->behaviors.items[i]->chart;
        const token *from = chart ? chart->from : NULL;
        const xml_node *root = from ? require_chart(self, name_in(from), from->where) : NULL;
        if (root) {
            (void)put_in(self, &self->used_by_from, root);
            chart->scxml = load_source(self, root);
        }
    }
}

static void pursue_from_start(chart_loader *self, const token *name)
{
    if (!self->entity->initial_tree) {
        behavior_node *tree = self->entity->initial_tree = ARENA_NEW(self->scratch, behavior_node);
        *tree = (behavior_node){.where = name->where, .kind = COLLECTION, .is_root = true};
    }
    step_node *step = ARENA_NEW(self->scratch, step_node);
    *step = (step_node){.kind = STEP_GOAL, .where = name->where, .name = name};
    APPEND(self->scratch, &self->entity->initial_tree->steps, step);
}

/* NULL after an error. */
static entity_node *make_entity(chart_loader *self, const xml_node *root)
{
    enter_entity(self, ARENA_NEW(self->scratch, entity_node));
    chart_node *chart = ARENA_NEW(self->scratch, chart_node);
    chart->scxml = load_source(self, root);
    if (!chart->scxml) {
        return NULL;
    }
    const char *spelling = chart->scxml->units.items[0]->read->spec->name;
    const token *name = imp_made_up_token(self->scratch, TOKEN_NAME, spelling, root->where);
    behavior_node *behavior = ARENA_NEW(self->scratch, behavior_node);
    *behavior =
        (behavior_node){.name = name, .where = root->where, .kind = STATECHART, .chart = chart};
    self->entity->name = name;
    APPEND(self->scratch, &self->entity->behaviors, behavior);
    pursue_from_start(self, name);
    load_each_from(self);
    return self->entity;
}

void imp_add_scxml(loader *files, sources *loaded, diagnostics *log, word_pool *words,
                   bool syntax_only)
{
    chart_loader self = {
        .files = {.loader = files, .loaded = loaded, .log = log, .syntax_only = syntax_only},
        .scratch = log->scratch,
        .log = log,
        .words = words};
    imp_start_scxml_files(&self.files, words->memory);
    uint32_t count = (uint32_t)loaded->files.count;
    for (size_t i = 0; i < loaded->tree.entities.count; i++) {
        enter_entity(&self, loaded->tree.entities.items[i]);
        load_each_from(&self);
    }

    /* A later chart's declarations may use an earlier one, so all are read before any is kept. */
    entity_node **made = ARENA_ARRAY(self.scratch, entity_node *, count);
    for (uint32_t i = 0; i < count; i++) {
        bool is_chart = is_xml(loaded->files.items[i].text);
        const xml_node *root = is_chart ? imp_require_root(&self.files, i) : NULL;
        made[i] = root && !is_in(&self.used_by_from, root) ? make_entity(&self, root) : NULL;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (made[i] && !is_in(&self.used_by_from, imp_require_root(&self.files, i))) {
            APPEND(self.scratch, &loaded->tree.entities, made[i]);
        }
    }
}
