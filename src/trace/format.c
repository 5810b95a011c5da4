#include "trace/format.h"

static const char *const lines[] = {
    [LINE_TICK] = "tick",     [LINE_FLUSH] = "flush",     [LINE_LOAD] = "load",
    [LINE_UNLOAD] = "unload", [LINE_END] = "end",         [LINE_HEADER] = "impel_trace",
    [LINE_RELOAD] = "reload", [LINE_RESTORE] = "restore",
};

static const char *const causes[] = {
    [CAUSE_START] = "start",
    [CAUSE_SAVE] = "save",
    [CAUSE_ROLLBACK] = "rollback",
};

static const char *const inputs[] = {
    [IN_SPAWN] = "spawn",
    [IN_DESTROY] = "destroy",
    [IN_PAUSE] = "pause",
    [IN_RESUME] = "resume",
    [IN_GOAL] = "goal",
    [IN_CANCEL] = "cancel",
    [IN_EVENT] = "event",
    [IN_OUTCOME] = "finish",
    [IN_RESTART] = "restart",
    [IN_OPEN_MEMORY] = "open",
    [IN_PUT] = "put",
    [IN_CLOSE_MEMORY] = "close",
    [IN_ADD] = "add",
    [IN_REPORT] = "report",
    [IN_REMOVE] = "remove",
    [IN_CLEAR] = "clear",
    [IN_SIGNAL] = "signal",
    [IN_ABILITY] = "ability",
    [IN_PATCH] = "patch",
    [IN_UNPATCH] = "revert",
    [IN_OPEN_GROUP] = "open_group",
    [IN_CLOSE_GROUP] = "close_group",
    [IN_JOIN] = "join",
    [IN_COMMAND] = "command",
    [IN_BUDGET] = "tick_budget",
    [IN_INTERVAL] = "pace",
};

static const char *const decisions[] = {
    [IMPEL_DECISION_START] = "start",       [IMPEL_DECISION_ABORT] = "abort",
    [IMPEL_DECISION_GOAL_END] = "goal_end", [IMPEL_DECISION_PRINT] = "print",
    [IMPEL_DECISION_NOTICE] = "notice",     [IMPEL_DECISION_FAULT] = "fault",
    [IMPEL_DECISION_LOG] = "log",           [IMPEL_DECISION_STATE] = "enter",
    [IMPEL_DECISION_IGNORED] = "ignored",
};

static const char *const modes[] = {
    [IMPEL_MODE_ASYNC] = "async",
    [IMPEL_MODE_LOCKSTEP] = "lockstep",
    [IMPEL_MODE_INLINE] = "inline",
};

static const char *const endings[] = {
    [ACT_SUCCEEDED] = "succeeded",
    [ACT_FAILED] = "failed",
    [ACT_FAULTED] = "wrong_result",
};

static const char *const outcomes[] = {
    [IMPEL_SUCCESS] = "succeeded",
    [IMPEL_FAILURE] = "failed",
    [IMPEL_CANCELLED] = "cancelled",
};

const vocabulary imp_line_words = {lines, COUNT_OF(lines)};
const vocabulary imp_cause_words = {causes, COUNT_OF(causes)};
const vocabulary imp_input_words = {inputs, COUNT_OF(inputs)};
const vocabulary imp_decision_words = {decisions, COUNT_OF(decisions)};
const vocabulary imp_mode_words = {modes, COUNT_OF(modes)};
const vocabulary imp_ending_words = {endings, COUNT_OF(endings)};
const vocabulary imp_outcome_words = {outcomes, COUNT_OF(outcomes)};

size_t imp_find_word(const vocabulary *among, const char *word)
{
    for (size_t i = 0; i < among->count; i++) {
        const char *each = among->words[i];
        if (each && each[0] == word[0] && strcmp(each, word) == 0) {
            return i;
        }
    }
    return among->count;
}
