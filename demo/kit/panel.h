/* A live view of one agent: its behavior tree, its own memory, and one that it shares. */
#ifndef KIT_PANEL_H
#define KIT_PANEL_H

#include "kit/font.h"

#include <impel/impel.h>

typedef struct panel {
    const char *shared_name; /* of the named memory to show, or NULL */
    int memory_lines;        /* kept for the memories and their headings; may be zero */
    impel_inspection *agent; /* NULL if there is no agent to show */
    impel_inspection *shared;
} panel;

/* Copies what the panel shows. Called from an impel_on_rest callback, it never waits. */
void panel_capture(panel *self, impel_world *world, impel_agent_id agent);

void panel_clear(panel *self);

/* Fills the canvas. */
void panel_draw(const panel *self, const canvas *onto, const font *letters, const char *title);

#endif
