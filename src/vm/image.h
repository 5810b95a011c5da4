/* A program as one world runs it: each index in its bytecode resolved to the world's own object. */
#ifndef IMPEL_VM_IMAGE_H
#define IMPEL_VM_IMAGE_H

#include "memory/directory.h"

typedef struct entity_image {
    const entity_def *def;
    named_memory *role;
    bool *instant;    /* for each act: how it is bound */
    size_t room_size; /* of its agents; zero until the first is made */
} entity_image;

typedef struct image {
    const program *program;
    wme_type *const *types;
    string **strings;
    named_memory **memories;
    entity_image *entities;
    uint32_t string_count, memory_count;
} image;

/* The program and `types` must outlive the image. */
image *imp_image_create(store *shared, const program *source, wme_type *const *types);

/* Takes in the strings and memory names that a patch has added to the program. */
void imp_image_extend(store *shared, image *self);

void imp_image_destroy(store *shared, image *self);
void imp_image_mark(store *shared, const image *self);

#endif
