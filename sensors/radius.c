/* Once in each round of sensing, the items are hashed into a grid whose cells are one radius wide.
 * Each agent then looks only at the cells that its sphere touches. */
#include "array.h"

#include <math.h>
#include <string.h>

enum { AXES = 3 };

typedef struct grid_cell {
    int32_t along[AXES];
} grid_cell;

/* There is one for each item. Indexes here count from one, and zero ends a chain. */
typedef struct grid_entry {
    grid_cell cell;
    size_t next; /* in the same bucket */
} grid_entry;

typedef struct radius_sensor {
    array_sensor array;
    impel_radius_desc desc;
    part_buffer entries;
    part_buffer buckets; /* the first entry of each */
    size_t bucket_count; /* a power of two */
    impel_span gridded;  /* what the grid holds, and when it was built */
    uint64_t round;
} radius_sensor;

typedef struct radius_search {
    const radius_sensor *sensor;
    const impel_sensing *sensing;
    impel_span span;
    impel_sphere sphere;
} radius_search;

static size_t size_of_number(impel_type type)
{
    switch (type) {
    case IMPEL_INT:
    case IMPEL_FLOAT:
        return 4;
    case IMPEL_LONG:
    case IMPEL_DOUBLE:
        return 8;
    default:
        return 0;
    }
}

static double coordinate(const impel_radius_desc *desc, const void *item, uint32_t axis)
{
    impel_value value = {0};
    memcpy(&value.as, (const char *)item + desc->offsets[axis], size_of_number(desc->type));
    switch (desc->type) {
    case IMPEL_INT:
        return value.as.i;
    case IMPEL_LONG:
        return (double)value.as.l;
    case IMPEL_FLOAT:
        return value.as.f;
    default:
        return value.as.d;
    }
}

/* Whatever lies beyond the grid, or is NaN, shares the cells at its edge. */
static int32_t cell_along(const impel_radius_desc *desc, double position)
{
    const double edge = 1e9;
    return (int32_t)fmin(fmax(floor(position / desc->radius), -edge), edge);
}

static size_t *bucket_of(const radius_sensor *self, grid_cell cell)
{
    uint64_t hash = 0;
    for (uint32_t axis = 0; axis < AXES; axis++) {
        hash = (hash + (uint32_t)cell.along[axis]) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return (size_t *)self->buckets.bytes + (hash & (self->bucket_count - 1));
}

/* False if memory ran out. */
static bool update_grid(radius_sensor *self, impel_span span, uint64_t round)
{
    if (round == self->round && span.items == self->gridded.items &&
        span.count == self->gridded.count) {
        return true;
    }
    const part *owner = &self->array.part;
    grid_entry *entries = imp_part_reserve(owner, &self->entries, span.count, sizeof *entries);
    size_t bucket_count = 1;
    while (entries && bucket_count < span.count) {
        bucket_count *= 2;
    }
    if (!entries || !imp_part_reserve(owner, &self->buckets, bucket_count, sizeof(size_t))) {
        return false;
    }
    memset(self->buckets.bytes, 0, bucket_count * sizeof(size_t));
    self->bucket_count = bucket_count;
    self->gridded = span;
    self->round = round;

    for (size_t number = span.count; number > 0; number--) {
        const void *item = item_at(&self->array.desc, span, number - 1);
        grid_cell cell = {{0}};
        for (uint32_t axis = 0; axis < self->desc.dimensions; axis++) {
            cell.along[axis] = cell_along(&self->desc, coordinate(&self->desc, item, axis));
        }
        size_t *bucket = bucket_of(self, cell);
        entries[number - 1] = (grid_entry){cell, *bucket};
        *bucket = number;
    }
    return true;
}

/* False if the sensing is over. */
static bool offer_if_near(const radius_search *search, size_t index)
{
    const radius_sensor *self = search->sensor;
    const void *item = item_at(&self->array.desc, search->span, index);
    double squared = 0;
    for (uint32_t axis = 0; axis < self->desc.dimensions; axis++) {
        double apart = coordinate(&self->desc, item, axis) - search->sphere.center[axis];
        squared += apart * apart;
    }
    bool within = squared <= search->sphere.radius * search->sphere.radius;
    return !within || imp_array_offer(&self->array.desc, search->sensing, item);
}

static bool search_cell(const radius_search *search, grid_cell cell)
{
    const grid_entry *entries = search->sensor->entries.bytes;
    for (size_t at = *bucket_of(search->sensor, cell); at > 0; at = entries[at - 1].next) {
        bool same_cell = memcmp(&entries[at - 1].cell, &cell, sizeof cell) == 0;
        if (same_cell && !offer_if_near(search, at - 1)) {
            return false;
        }
    }
    return true;
}

static void search_cells(const radius_search *search, grid_cell low, grid_cell high)
{
    for (int32_t z = low.along[2]; z <= high.along[2]; z++) {
        for (int32_t y = low.along[1]; y <= high.along[1]; y++) {
            for (int32_t x = low.along[0]; x <= high.along[0]; x++) {
                if (!search_cell(search, (grid_cell){{x, y, z}})) {
                    return;
                }
            }
        }
    }
}

static void search_sphere(radius_sensor *self, const radius_search *search)
{
    const impel_sphere *sphere = &search->sphere;
    grid_cell low = {{0}};
    grid_cell high = {{0}};
    double cell_count = 1;
    for (uint32_t axis = 0; axis < self->desc.dimensions; axis++) {
        low.along[axis] = cell_along(&self->desc, sphere->center[axis] - sphere->radius);
        high.along[axis] = cell_along(&self->desc, sphere->center[axis] + sphere->radius);
        cell_count *= (double)high.along[axis] - low.along[axis] + 1;
    }
    if (cell_count < (double)search->span.count &&
        update_grid(self, search->span, search->sensing->round)) {
        search_cells(search, low, high);
        return;
    }
    for (size_t i = 0; i < search->span.count; i++) {
        if (!offer_if_near(search, i)) {
            return;
        }
    }
}

static void sense_radius(const impel_sensing *sensing, void *user)
{
    radius_sensor *self = imp_part_hold(user);
    const impel_array_desc *array = &self->array.desc;
    radius_search search = {self, sensing, .sphere.radius = self->desc.radius};
    self->desc.locate(sensing, &search.sphere, array->user);
    if (imp_sensing_goes_on(sensing)) {
        array->array(sensing, &search.span, array->user);
    }
    if (search.span.items && search.sphere.radius >= 0) {
        search_sphere(self, &search);
    }
    imp_part_release(self);
}

static void clear_radius(void *user)
{
    radius_sensor *self = user;
    imp_part_free(user, self->entries.bytes, self->entries.size);
    imp_part_free(user, self->buckets.bytes, self->buckets.size);
}

static const char *mistake_in(const impel_radius_desc *desc, size_t item_size)
{
    size_t number_size = size_of_number(desc->type);
    if (!desc->locate) {
        return "a radius sensor needs a `locate` callback";
    }
    if (!isfinite(desc->radius) || desc->radius <= 0) {
        return "a sensor's radius must be finite and above zero";
    }
    if (desc->dimensions > AXES || number_size == 0) {
        return "a position is one to three ints, longs, floats or doubles";
    }
    for (uint32_t axis = 0; axis < desc->dimensions; axis++) {
        if (number_size > item_size || desc->offsets[axis] > item_size - number_size) {
            return "a coordinate's offset lies outside the item";
        }
        if (axis > 0 && desc->offsets[axis] == desc->offsets[axis - 1]) {
            return "two coordinates have the same offset";
        }
    }
    return NULL;
}

impel_status impel_bind_radius(impel_world *world, const impel_array_desc *array,
                               const impel_radius_desc *desc)
{
    impel_array_desc array_options;
    impel_radius_desc options;
    impel_status status = imp_array_options(world, array, &array_options);
    if (status == IMPEL_OK) {
        status = PART_OPTIONS(world, impel_radius_desc, type, desc, &options);
    }
    if (status != IMPEL_OK) {
        return status;
    }
    options.dimensions = options.dimensions ? options.dimensions : 2;
    options.type = options.type ? options.type : IMPEL_FLOAT;
    const char *mistake = mistake_in(&options, array_options.item_size);
    if (mistake) {
        return impel_set_error(world, IMPEL_INVALID, mistake);
    }
    radius_sensor *self = imp_part_create(world, sizeof *self, clear_radius);
    if (!self) {
        return IMPEL_NO_MEMORY;
    }
    self->array.desc = array_options;
    self->desc = options;
    status = imp_array_bind(&self->array, sense_radius);
    imp_part_release(self);
    return status;
}
