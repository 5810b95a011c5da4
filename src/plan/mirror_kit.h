/* The WME types that the planner itself fills in, which the compiler declares for the programs that
 * use them. Programs share types by name, so one kit serves a whole world. */
#ifndef IMPEL_PLAN_MIRROR_KIT_H
#define IMPEL_PLAN_MIRROR_KIT_H

#include "vm/image.h"

#define KIT_TYPES(ROW)                        \
    ROW(STEP, "StepWME")                      \
    ROW(MENTAL, "MentalStepWME")              \
    ROW(WAIT, "WaitStepWME")                  \
    ROW(FAIL, "FailStepWME")                  \
    ROW(SUCCEED, "SucceedStepWME")            \
    ROW(EXECUTABLE, "ExecutableStepWME")      \
    ROW(GOAL, "GoalStepWME")                  \
    ROW(ACT, "PrimitiveStepWME")              \
    ROW(BEHAVIOR, "BehaviorWME")              \
    ROW(SEQUENTIAL, "SequentialBehaviorWME")  \
    ROW(MULTI_STEP, "MultiStepBehaviorWME")   \
    ROW(PARALLEL, "ParallelBehaviorWME")      \
    ROW(COLLECTION, "CollectionBehaviorWME")  \
    ROW(POST, "CompletedStepWME")             \
    ROW(GOAL_POST, "CompletedGoalWME")        \
    ROW(ACT_POST, "CompletedActWME")          \
    ROW(MENTAL_POST, "CompletedMentalActWME") \
    ROW(WAIT_POST, "CompletedWaitWME")

#define KIT_FIELDS(ROW)                                  \
    ROW(STEP, PARENT, "parent")                          \
    ROW(STEP, VALID, "valid")                            \
    ROW(STEP, PRIORITY, "priority")                      \
    ROW(STEP, SUSPENDED, "isSuspended")                  \
    ROW(STEP, IGNORES_FAILURE, "ignoreFailure")          \
    ROW(STEP, EFFECT_ONLY, "effectOnly")                 \
    ROW(STEP, HAS_TEST, "hasSuccessTest")                \
    ROW(STEP, PERSISTENT, "persistent")                  \
    ROW(STEP, WHEN_FAILS, "persistentWhenFails")         \
    ROW(STEP, WHEN_SUCCEEDS, "persistentWhenSucceeds")   \
    ROW(STEP, TYPE, "stepType")                          \
    ROW(EXECUTABLE, EXECUTING, "isExecuting")            \
    ROW(GOAL, SIGNATURE, "signature")                    \
    ROW(GOAL, EXPANDED, "isExpanded")                    \
    ROW(GOAL, CHILD, "child")                            \
    ROW(ACT, NAME, "name")                               \
    ROW(BEHAVIOR, SIGNATURE, "signature")                \
    ROW(BEHAVIOR, PARENT, "parent")                      \
    ROW(BEHAVIOR, VALID, "valid")                        \
    ROW(BEHAVIOR, SPECIFICITY, "specificity")            \
    ROW(BEHAVIOR, HAS_CONTEXT, "hasContextCondition")    \
    ROW(BEHAVIOR, TYPE, "behaviorType")                  \
    ROW(SEQUENTIAL, CHILD, "child")                      \
    ROW(MULTI_STEP, STEPS, "numberOfSteps")              \
    ROW(MULTI_STEP, COMPLETED, "numberOfCompletedSteps") \
    ROW(MULTI_STEP, NEEDED, "numberNeededForSuccess")    \
    ROW(POST, BEHAVIOR, "behaviorSignature")             \
    ROW(POST, AGENT, "agent")                            \
    ROW(POST, TIME, "timestamp")                         \
    ROW(GOAL_POST, SIGNATURE, "signature")               \
    ROW(GOAL_POST, STATUS, "completionStatus")           \
    ROW(ACT_POST, SIGNATURE, "signature")                \
    ROW(ACT_POST, STATUS, "completionStatus")

#define KIT_TYPE_OF_ROW(type, name) KIT_##type,
#define KIT_FIELD_OF_ROW(type, field, name) FIELD_##type##_##field,

typedef enum kit_type { KIT_TYPES(KIT_TYPE_OF_ROW) KIT_TYPE_COUNT } kit_type;
typedef enum kit_field { KIT_FIELDS(KIT_FIELD_OF_ROW) KIT_FIELD_COUNT } kit_field;

typedef struct mirror_kit {
    const wme_type *types[KIT_TYPE_COUNT];
    uint32_t slots[KIT_FIELD_COUNT];
} mirror_kit;

/* Takes those of the types that the program has. */
void imp_fill_kit(mirror_kit *self, const image *linked);

/* Writes a field, and wakes those who read it if that is a change. */
void imp_kit_set(const mirror_kit *self, store *shared, wme *into, kit_field field, cell value);

/* Likewise; NULL is null. */
void imp_kit_set_text(const mirror_kit *self, store *shared, wme *into, kit_field field,
                      const char *value);

#endif
