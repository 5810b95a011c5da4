#include "api/restarts.h"

#include "api/agents.h"
#include "api/values.h"

/* Its kind is an impel_restart_kind. Payload: texts with the name and the errors. */
typedef struct restart_note {
    record head;
    uint64_t agent, act;
} restart_note;

bool imp_note_restart(frame *restarts, const impel_restart *noted)
{
    restart_note note = {{noted->kind, 0}, PACKED(noted->agent), PACKED(noted->act)};
    frame_begin(restarts, &note, sizeof note);
    imp_frame_put_string(restarts, noted->name);
    imp_frame_put_string(restarts, noted->errors);
    return frame_end(restarts);
}

void imp_tell_restarts(impel_world *world, const frame *restarts,
                       void (*callback)(const impel_restart *restart, void *user), void *user)
{
    world->callback_depth++;
    for (const record *each = NULL; callback && (each = frame_next(restarts, each));) {
        const restart_note *note = (const restart_note *)each;
        const agent_proxy *proxy = find_proxy(world, note->agent);
        payload texts = PAYLOAD_OF(note);
        impel_restart shown = {.kind = (impel_restart_kind)each->kind,
                               .agent = UNPACKED(impel_agent_id, note->agent),
                               .agent_user = proxy ? proxy->user : NULL,
                               .name = imp_payload_text(&texts).bytes,
                               .act = UNPACKED(impel_act_id, note->act)};
        shown.errors = imp_payload_text(&texts).bytes;
        if (proxy || !note->agent) {
            callback(&shown, user);
        }
    }
    world->callback_depth--;
}
