#include "base/list.h"

/* Both are sorted. Leaves `from` empty. */
static void merge(list *into, list *from, list_key *key)
{
    list_link *later = into->first;
    while (from->first) {
        list_link *moved = from->first;
        list_remove(from, moved);
        while (later && key(later) < key(moved)) {
            later = later->next;
        }
        list_insert(into, later, moved);
    }
}

/* The items from the first for as long as they rise. */
static list take_run(list *self, list_key *key)
{
    list run = {0};
    do {
        list_link *moved = self->first;
        list_remove(self, moved);
        list_append(&run, moved);
    } while (self->first && key(self->first) > key(list_last(&run)));
    return run;
}

/* A merge sort, whose merged runs are the digits of a binary counter. */
void imp_list_sort(list *self, list_key *key)
{
    list digits[64];
    size_t used = 0;
    while (self->first) {
        list carried = take_run(self, key);
        size_t digit = 0;
        for (; digit < used && digits[digit].first; digit++) {
            merge(&carried, &digits[digit], key);
        }
        digits[digit] = carried;
        used += digit == used;
    }
    for (size_t digit = 0; digit < used; digit++) {
        merge(self, &digits[digit], key);
    }
}
