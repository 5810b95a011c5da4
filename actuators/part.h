/* What the ready-made actuators and sensors have in common: their memory, who holds them, and how
 * they read options. Like them, it uses only the public API. */
#ifndef IMPEL_ACTUATORS_PART_H
#define IMPEL_ACTUATORS_PART_H

#include <impel/actuators.h>
#include <impel/impel.h>

/* The first member of each part. Its holders are its bindings and any call that is using it. */
typedef struct part {
    impel_world *world;
    impel_allocator allocator;
    size_t size;
    size_t holders;
    void (*clear)(void *self); /* optional: frees what the part owns */
} part;

/* A zeroed part that the caller holds. If NULL, the world has the message. */
void *imp_part_create(impel_world *world, size_t size, void (*clear)(void *self));

void *imp_part_hold(part *self);

/* The last holder frees the part. */
void imp_part_release(void *self);

/* These bind callbacks whose user pointer is the part, and on success the binding holds it. A
 * `log` or a `period` adds that wrapper. */
impel_status imp_part_bind_actuator(part *self, impel_actuator actuator, impel_print_callback *log,
                                    void *user);
impel_status imp_part_bind_sensor(part *self, impel_sensor sensor, impel_time period);

/* Zeroed memory, or NULL. */
void *imp_part_alloc(const part *self, size_t size);
void imp_part_free(const part *self, void *block, size_t size);

/* Memory that grows and is used again. A zeroed one is empty. */
typedef struct part_buffer {
    void *bytes;
    size_t size;
} part_buffer;

/* Makes room for `count` items in all, which is not zero, and zeroes the new room. Returns the
 * items, or NULL. */
void *imp_part_reserve(const part *self, part_buffer *buffer, size_t count, size_t item_size);

/* Copies a struct that begins with its size, as an older or newer caller may have compiled it. */
impel_status imp_part_options(impel_world *world, const void *given, void *copy, size_t size,
                              size_t first_size, const char *type);

/* `last` is the struct's last member in the first release. */
#define PART_OPTIONS(world, type, last, given, copy)         \
    imp_part_options((world), (given), (copy), sizeof(type), \
                     offsetof(type, last) + sizeof(((type *)NULL)->last), #type)

#endif
