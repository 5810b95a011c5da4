// Looking things up in rising lists of numbers.

// The index of the last number that is not above `value`, or -1.
export function indexAtOrBefore(numbers, value) {
    let low = 0;
    let high = numbers.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if (numbers[middle] <= value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low - 1;
}

// The nearest whole number after `value`, or before it if `direction` is negative; or undefined.
export function neighbor(numbers, value, direction) {
    return direction > 0
        ? numbers[indexAtOrBefore(numbers, value) + 1]
        : numbers[indexAtOrBefore(numbers, value - 1)];
}

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export function findOrAdd(map, key, make) {
    if (!map.has(key)) {
        map.set(key, make());
    }
    return map.get(key);
}
