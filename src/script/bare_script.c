/* A build without Duktape refuses to load a chart that needs it, so none of this is reached. */
#include "script/saving.h"

script *imp_script_create(store *shared, mind *owner, const char *name, const char *session_id)
{
    (void)shared, (void)owner, (void)name, (void)session_id;
    return NULL;
}

void imp_script_destroy(script *self)
{
    (void)self;
}

script_failure imp_script_failure(const script *self)
{
    (void)self;
    return (script_failure){.words = "this build of Impel has no ECMAScript"};
}

bool imp_script_import(script *self, script_host *host, const shape *layout, const cell *cells)
{
    (void)self, (void)host, (void)layout, (void)cells;
    return false;
}

bool imp_script_declare(script *self, script_host *host, const char *name)
{
    (void)self, (void)host, (void)name;
    return false;
}

bool imp_script_perform(script *self, script_host *host, const action *done)
{
    (void)self, (void)host, (void)done;
    return false;
}

bool imp_script_take_argument(script *self, script_host *host, const char *name,
                              const string *arguments)
{
    (void)self, (void)host, (void)name, (void)arguments;
    return false;
}

bool imp_script_take_back(script *self, script_host *host, const event_field *field,
                          const string *data)
{
    (void)self, (void)host, (void)field, (void)data;
    return false;
}

bool imp_script_assign_text(script *self, script_host *host, const expression *target,
                            const char *words)
{
    (void)self, (void)host, (void)target, (void)words;
    return false;
}

bool imp_script_test(script *self, script_host *host, const expression *guard, bool *holds)
{
    (void)self, (void)host, (void)guard;
    *holds = false;
    return false;
}

bool imp_script_text(script *self, script_host *host, const expression *value, string **words)
{
    (void)self, (void)host, (void)value, (void)words;
    return false;
}

bool imp_script_data(script *self, script_host *host, const event_content *content, string **data)
{
    (void)self, (void)host, (void)content, (void)data;
    return false;
}

bool imp_script_open_loop(script *self, script_host *host, const action *loop, uint32_t *length)
{
    (void)self, (void)host, (void)loop, (void)length;
    return false;
}

bool imp_script_bind_item(script *self, script_host *host, const action *loop, uint32_t index)
{
    (void)self, (void)host, (void)loop, (void)index;
    return false;
}

void imp_script_close_loop(script *self)
{
    (void)self;
}

bool imp_script_set_event(script *self, script_host *host, const script_event *current)
{
    (void)self, (void)host, (void)current;
    return false;
}

void imp_save_script(saver *self, const char *key, const script *saved, const char *chart_name)
{
    (void)self, (void)key, (void)saved, (void)chart_name;
}

void imp_load_script(loader *self, const datum *saved, script *into)
{
    (void)self, (void)saved, (void)into;
}
