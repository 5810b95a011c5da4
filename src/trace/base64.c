#include "trace/base64.h"

#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

const char *imp_base64_encode(arena *memory, const char *bytes, size_t size)
{
    char *encoded = imp_arena_array(memory, size / 3 + 2, 4);
    char *out = encoded;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < size ? (unsigned char)bytes[at + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            *out++ = (char)(at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
        }
    }
    return encoded;
}

const char *imp_base64_decode(arena *memory, const char *encoded, size_t *size)
{
    size_t length = strspn(encoded, digits);
    size_t padding = strspn(encoded + length, "=");
    if (encoded[length + padding] || padding > 2 || (length + padding) % 4 != 0) {
        return NULL;
    }
    unsigned char *bytes = imp_arena_array(memory, length / 4 + 1, 3);
    uint32_t bits = 0;
    *size = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, encoded[i]) - digits);
        if (i % 4 > 0) {
            bytes[(*size)++] = (unsigned char)(bits >> (6 - 2 * (i % 4)));
        }
    }
    return (const char *)bytes;
}
