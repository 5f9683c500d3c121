#include "catalog/digest.h"

#include <md5.h>
#include <sha1.h>
#include <string.h>
#include <xxhash.h>

#include "base/hash.h"

enum { ID_BITS = 60 };

static ndl_sha1_digest digest_of(const uint8_t *sum, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    ndl_sha1_digest digest = {0};
    uint64_t first = 0;
    for (size_t i = 0; i < size; i++) {
        digest.hex[2 * i] = digits[sum[i] >> 4];
        digest.hex[2 * i + 1] = digits[sum[i] & 0xF];
        first = i < sizeof first ? first << 8 | sum[i] : first;
    }
    digest.id = (int64_t)(first >> (64 - ID_BITS));
    return digest;
}

ndl_sha1_digest ndl_sha1(ndl_bytes bytes)
{
    SHA1_CTX state;
    uint8_t sum[SHA1_DIGEST_LENGTH];
    SHA1Init(&state);
    SHA1Update(&state, bytes.data, bytes.size);
    SHA1Final(sum, &state);
    return digest_of(sum, sizeof sum);
}

ndl_sha1_digest ndl_md5(ndl_bytes bytes)
{
    MD5_CTX state;
    uint8_t sum[MD5_DIGEST_LENGTH];
    MD5Init(&state);
    MD5Update(&state, bytes.data, bytes.size);
    MD5Final(sum, &state);
    return digest_of(sum, sizeof sum);
}

bool ndl_is_sha1(const char *text)
{
    return strspn(text, "0123456789abcdef") == NDL_SHA1_DIGITS && !text[NDL_SHA1_DIGITS];
}

uint64_t ndl_quick_hash(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

int64_t ndl_map_id(int64_t file, uint32_t number)
{
    return (int64_t)(ndl_mix(ndl_mix((uint64_t)file) + number) >> (64 - ID_BITS));
}
