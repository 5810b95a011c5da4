/* All that the agents tell the outside, in order. */
#ifndef IMPEL_FRAME_OUTPUT_H
#define IMPEL_FRAME_OUTPUT_H

#include "frame/frame.h"

typedef enum output_kind {
    OUT_START,
    OUT_ABORT,
    OUT_GOAL_END,
    OUT_MESSAGE,
    OUT_EVENT,
    OUT_STATE,
    OUT_CALL
} output_kind;

/* OUT_START. Payload: the arguments, as in an input record. A WME is a reference and then its plain
 * and WME fields, where those of the latter kind are only references. A reference is the id of the
 * type plus one, and the serial; for null it is a single zero. */
typedef struct out_start {
    record head;
    uint64_t agent;
    uint64_t act;        /* zero for an instant one */
    uint32_t index;      /* among the entity's acts */
    uint32_t file, line; /* of the step */
} out_start;

/* OUT_ABORT. */
typedef struct out_abort {
    record head;
    uint64_t act;
} out_abort;

/* OUT_GOAL_END. Payload: for an ability that was refused, a text with the reason. */
typedef struct out_goal_end {
    record head;
    uint64_t request;
    uint64_t outcome; /* an impel_outcome */
} out_goal_end;

/* OUT_MESSAGE. Payload: the text. */
typedef struct out_message {
    record head;
    uint64_t agent;
    uint32_t kind; /* an impel_message_kind */
    uint32_t file, line, column;
} out_message;

/* OUT_EVENT: what became of an event in an agent that runs a chart. Payload: a text with the name;
 * then as for IN_SIGNAL, the values being the fields of a declared one. */
typedef struct out_event {
    record head;
    uint64_t agent;
    uint32_t is_taken, is_text;
} out_event;

/* Why a state changed. An event with no data that one of the chart's topics names exactly has no
 * OUT_EVENT: the number of the topic is added to FIRST_TOPIC. */
enum { NO_CAUSE, LATEST_OUT_EVENT, FIRST_TOPIC };

/* OUT_STATE. */
typedef struct out_state {
    record head;
    uint64_t agent;
    uint32_t chart; /* among the program's */
    uint32_t cause;
    uint32_t state;
    bool is_entered, is_atomic, is_final, is_invoked;
} out_state;

/* OUT_CALL: a call of the game's function, for traces. Payload: the arguments as for OUT_START, and
 * then, `argument_bytes` on, the result or the reason as for IN_OUTCOME. */
typedef struct out_call {
    record head;
    uint64_t agent;
    uint32_t function, argument_bytes;
    uint32_t file, line, column;
    uint32_t has_failed;
} out_call;

#endif
