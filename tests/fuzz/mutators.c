/* libFuzzer's own changes seldom leave a text that parses, and never a right checksum. These change
 * one file of a bundle, and mostly by its structure. */
#include "programs.h"
#include "splice.h"

#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed);

typedef struct mutation {
    char *bytes;
    size_t size, room;
    bundle files;
    uint64_t random;
    char *spare; /* with as much room */
} mutation;

static span contents_of(const bundled_file *file)
{
    return (span){file->bytes, file->size};
}

/* Does nothing if there is no room. */
static void apply(mutation *self, splice change)
{
    size_t start = (size_t)(change.removed.bytes - self->bytes);
    size_t rest = self->size - start - change.removed.length;
    if (start + change.added.length + rest > self->room) {
        return;
    }
    memmove(self->spare, change.added.bytes, change.added.length);
    memmove(self->bytes + start + change.added.length, self->bytes + self->size - rest, rest);
    memcpy(self->bytes + start, self->spare, change.added.length);
    self->size = start + change.added.length + rest;
}

static void mutate_bytes(mutation *self, span file, bool is_save)
{
    memcpy(self->spare, file.bytes, file.length);
    size_t size = LLVMFuzzerMutate((uint8_t *)self->spare, file.length,
                                   self->room - self->size + file.length);
    if (is_save) {
        seal(self->spare, size);
    }
    apply(self, (splice){file, {self->spare, size}});
}

static void mutate_save(mutation *self, span save, span donor)
{
    forgery forged = take_apart(&(impel_bytes){.data = (void *)save.bytes, .length = save.length});
    forgery other = take_apart(&(impel_bytes){.data = (void *)donor.bytes, .length = donor.length});
    if (forged.count == 0 || draw(&self->random, 16) == 0) {
        mutate_bytes(self, save, true);
    } else {
        if (donor.bytes == save.bytes) {
            mutate(&forged, &self->random);
        } else {
            borrow(&forged, &other, &self->random);
        }
        put_together(&forged);
        apply(self, (splice){save, {forged.bytes, forged.size}});
    }
    discard_forgery(&forged);
    discard_forgery(&other);
}

/* So any program is a seed. */
static void save_anew(mutation *self, const bundled_file *former)
{
    static const char heading[] = "\n-- save --\n";
    size_t skipped = former ? 0 : sizeof heading - 1;
    memcpy(self->spare, heading, skipped);
    size_t size = make_save(&self->files, (uint32_t)draw(&self->random, INT32_MAX),
                            self->spare + skipped, self->room - skipped);
    span replaced = former ? contents_of(former) : (span){self->bytes + self->size, 0};
    if (size > 0) {
        apply(self, (splice){replaced, {self->spare, skipped + size}});
    }
}

static void mutate_a_file(mutation *self, const bundle *donors)
{
    const bundled_file *save = find_file(&self->files, "save");
    if (is_fuzzing_saves() && (!save || draw(&self->random, 64) == 0)) {
        save_anew(self, save);
        return;
    }
    const bundled_file *file = &self->files.files[draw(&self->random, self->files.count)];
    file = save && draw(&self->random, 8) ? save : file;
    const bundled_file *namesake = find_file(donors, file->name);
    span text = contents_of(file);
    span donor = namesake && namesake->size > 0 ? contents_of(namesake) : text;
    if (text.length == 0) {
        apply(self, (splice){text, donor});
    } else if (file == save) {
        mutate_save(self, text, donor);
    } else if (donor.bytes == text.bytes && draw(&self->random, 3) == 0) {
        mutate_bytes(self, text, false);
    } else {
        apply(self, draw_splice(text, donor, &self->random));
    }
}

static size_t mutate_bundle(uint8_t *data, size_t size, size_t room, bundle donors, unsigned seed)
{
    enum { LEAST_ROOM = 64 };
    mutation self = {(char *)data, size, room, unbundle(data, size), seed, malloc(room)};
    if (self.spare && size <= room && room >= LEAST_ROOM) {
        mutate_a_file(&self, &donors);
    }
    free(self.spare);
    return self.size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    return mutate_bundle(data, size, room, unbundle(data, size), seed);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t room, unsigned seed)
{
    if (size > room) {
        return 0;
    }
    return mutate_bundle(memcpy(out, data, size), size, room, unbundle(other, other_size), seed);
}
