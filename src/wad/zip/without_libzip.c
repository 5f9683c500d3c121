// In a build without libzip, no zip can be opened.
#include "nodeline/zip.h"

#ifndef NDL_WITH_LIBZIP

#include "base/error.h"

static ndl_status refuse(const char *path, ndl_error *err)
{
    return NDL_FAIL(err, NDL_ERROR_UNSUPPORTED,
                    "%s: this Nodeline was built without libzip, so it reads no zip or pk3", path);
}

bool ndl_zip_is_available(void)
{
    return false;
}

ndl_status ndl_zip_parse(const char *path, ndl_bytes file, ndl_zip **out, ndl_error *err)
{
    (void)file;
    *out = NULL;
    return refuse(path, err);
}

void ndl_zip_close(ndl_zip *zip)
{
    (void)zip;
}

const ndl_zip_member *ndl_zip_members(const ndl_zip *zip, uint32_t *count)
{
    (void)zip;
    *count = 0;
    return NULL;
}

ndl_status ndl_zip_read(ndl_zip *zip, uint32_t index, uint64_t max_size, ndl_buffer *out,
                        ndl_error *err)
{
    (void)zip, (void)index, (void)max_size;
    *out = (ndl_buffer){0};
    return refuse("the zip", err);
}

ndl_status ndl_zip_encode(const ndl_zip *zip, const ndl_bytes *contents, ndl_buffer *out,
                          ndl_error *err)
{
    (void)zip, (void)contents;
    *out = (ndl_buffer){0};
    return refuse("the zip", err);
}

#endif
