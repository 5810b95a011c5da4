#include "base/list.h"

/* While they are sorted, links are chained by `next` alone. */

/* Neither is empty. */
static list_link *merge(list_link *left, list_link *right, list_key *key)
{
    list_link *merged;
    list_link **end = &merged;
    uint64_t left_key = key(left);
    uint64_t right_key = key(right);
    for (;;) {
        if (left_key < right_key) {
            *end = left;
            end = &left->next;
            if (!(left = left->next)) {
                *end = right;
                return merged;
            }
            left_key = key(left);
        } else {
            *end = right;
            end = &right->next;
            if (!(right = right->next)) {
                *end = left;
                return merged;
            }
            right_key = key(right);
        }
    }
}

/* The links from the first for as long as they rise. */
static list_link *take_run(list_link **rest, list_key *key)
{
    list_link *run = *rest;
    list_link *last = run;
    while (last->next && key(last->next) > key(last)) {
        last = last->next;
    }
    *rest = last->next;
    last->next = NULL;
    return run;
}

/* A merge sort, whose merged runs are the digits of a binary counter. */
void imp_list_sort(list *self, list_key *key)
{
    list_link *digits[64];
    size_t used = 0;
    while (self->first) {
        list_link *carried = take_run(&self->first, key);
        size_t digit = 0;
        for (; digit < used && digits[digit]; digit++) {
            carried = merge(digits[digit], carried, key);
            digits[digit] = NULL;
        }
        digits[digit] = carried;
        used += digit == used;
    }
    list_link *sorted = NULL;
    for (size_t digit = 0; digit < used; digit++) {
        if (digits[digit]) {
            sorted = sorted ? merge(digits[digit], sorted, key) : digits[digit];
        }
    }
    for (list_link *next; sorted; sorted = next) {
        next = sorted->next;
        list_append(self, sorted);
    }
}
