/* Statuses, ids, time and values: what the other headers share. */
#ifndef IMPEL_TYPES_H
#define IMPEL_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define IMPEL_VERSION "1.0.0"

#if defined(_WIN32) && defined(IMPEL_BUILDING_SHARED)
#define IMPEL_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define IMPEL_API __attribute__((visibility("default")))
#else
#define IMPEL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum impel_status {
    IMPEL_OK = 0,
    IMPEL_INVALID = 1,      /* an argument is missing, out of range or of the wrong type */
    IMPEL_NO_MEMORY = 2,    /* the allocator refused */
    IMPEL_NOT_FOUND = 3,    /* no file, entity, type, field, variable or goal has that name */
    IMPEL_STALE_ID = 4,     /* the id is zero, or what it named is gone */
    IMPEL_BAD_PROGRAM = 5,  /* the source has errors */
    IMPEL_UNBOUND = 6,      /* a sensor, actuator or function is missing, or does not fit */
    IMPEL_IN_USE = 7,       /* the name is taken, or living agents depend on the thing */
    IMPEL_QUEUE_FULL = 8,   /* too much input is waiting for the agents */
    IMPEL_IN_CALLBACK = 9,  /* this call cannot be made from a callback */
    IMPEL_UNSUPPORTED = 10, /* this build lacks the feature */
    IMPEL_IO_ERROR = 11,    /* a file could not be read or written */
    IMPEL_BAD_TRACE = 12,   /* the trace is damaged, too new, or does not fit the program */
    IMPEL_DIVERGED = 13,    /* in a replay, the agents decided otherwise than they had */
    IMPEL_REFUSED = 14,     /* the ability is not enabled */
    IMPEL_BAD_SAVE = 15     /* the save is damaged, from a newer release, or from another game */
} impel_status;

typedef struct impel_world impel_world;

typedef struct impel_agent_id {
    uint32_t slot, generation;
} impel_agent_id;

typedef struct impel_group_id {
    uint32_t slot, generation;
} impel_group_id;

/* Game time, in microseconds. */
typedef int64_t impel_time;

#define IMPEL_MS(milliseconds) ((impel_time)((milliseconds) * (impel_time)1000))
#define IMPEL_NEVER INT64_MAX

/* One of the game's own objects. Agents can only keep, compare and return it; zero is `null`. */
typedef uint64_t impel_handle;

/* Each ABL type, with the C type that holds it in a struct. */
typedef enum impel_type {
    IMPEL_BOOL = 1,   /* boolean: bool */
    IMPEL_INT = 2,    /* int, short, byte, char: int32_t */
    IMPEL_LONG = 3,   /* long: int64_t */
    IMPEL_FLOAT = 4,  /* float */
    IMPEL_DOUBLE = 5, /* double */
    IMPEL_STRING = 6, /* String: const char *, UTF-8 or NULL */
    IMPEL_HANDLE = 7, /* handle: impel_handle */
    IMPEL_AGENT = 8,  /* BehavingEntity: impel_agent_id */
    IMPEL_WME = 9     /* a reference to a WME; it only travels from agents to the game */
} impel_type;

typedef struct impel_wme impel_wme;

/* An ABL struct is never one value: it travels as its members, in order. */
typedef struct impel_value {
    impel_type type;
    union {
        bool b;
        int32_t i;
        int64_t l;
        float f;
        double d;
        const char *s;
        impel_handle handle;
        impel_agent_id agent;
        const impel_wme *wme; /* NULL for `null` */
    } as;
} impel_value;

/* A field or a variable. A member of a struct is named by its path, as in "position.x". */
typedef struct impel_named_value {
    const char *name;
    impel_value value;
} impel_named_value;

/* A copy of a WME. One that is reached through another's field has only its type and serial. */
struct impel_wme {
    const char *type;
    uint64_t serial; /* the same for as long as it is the same WME */
    const impel_named_value *fields;
    size_t field_count;
};

/* How an act or a goal stands. */
typedef enum impel_outcome {
    IMPEL_SUCCESS = 0,
    IMPEL_FAILURE = 1,
    IMPEL_RUNNING = 2,  /* acts only */
    IMPEL_CANCELLED = 3 /* goals only */
} impel_outcome;

/* The version of the library that is linked, in the form of IMPEL_VERSION. The text is static. */
IMPEL_API const char *impel_version(void);

/* A few words for a status, such as "out of memory". The text is static. */
IMPEL_API const char *impel_status_text(impel_status status);

/* A value of each type. Nothing is copied or allocated. */
IMPEL_API impel_value impel_bool(bool value);
IMPEL_API impel_value impel_int(int32_t value);
IMPEL_API impel_value impel_long(int64_t value);
IMPEL_API impel_value impel_float(float value);
IMPEL_API impel_value impel_double(double value);
IMPEL_API impel_value impel_string(const char *value); /* points at the text; does not copy it */
IMPEL_API impel_value impel_handle_value(impel_handle value);
IMPEL_API impel_value impel_agent_value(impel_agent_id value);

/* Writes a value as ABL prints it, in any locale. Like snprintf, it ends the text with a NUL if
 * `capacity` is not zero, and returns the length of the whole text. */
IMPEL_API size_t impel_value_format(const impel_value *value, char *buffer, size_t capacity);

#ifdef __cplusplus
}
#endif

#endif
