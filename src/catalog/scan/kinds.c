#include "catalog/scan/kinds.h"

#include "assets/picture.h"
#include "nodeline/zip.h"
#include "platform/paths.h"

static bool has_at(ndl_bytes bytes, size_t offset, const char *signature)
{
    return bytes.size >= offset &&
           ndl_starts_with((ndl_bytes){bytes.data + offset, bytes.size - offset}, signature,
                           strlen(signature));
}

const char *ndl_foreign_archive_name(const char *name, ndl_bytes start)
{
    static const struct {
        const char *name, *extension, *signature;
        size_t offset;
    } archives[] = {
        {"RAR", ".rar", "Rar!\x1A", 0}, {"7-Zip", ".7z", "7z\xBC\xAF", 0},
        {"LHA", ".lzh", "-lh5-", 2},    {"LHA", ".lha", "-lh1-", 2},
        {"ARJ", ".arj", NULL, 0},       {"ISO 9660", ".iso", NULL, 0},
        {"tar", ".tar", NULL, 0},       {"tar", ".tgz", NULL, 0},
        {"gzip", ".gz", NULL, 0},
    };
    for (size_t i = 0; i < NDL_COUNT(archives); i++)
        if (ndl_has_extension(name, archives[i].extension) ||
            (archives[i].signature && has_at(start, archives[i].offset, archives[i].signature)))
            return archives[i].name;
    return NULL;
}

ndl_file_kind ndl_kind_of_file(const char *name, ndl_bytes start)
{
    // A text may start with "PWAD" too, but no WAD has the lumps to fill this byte of the count.
    bool is_binary = start.size >= NDL_SIGNATURE_SIZE && !start.data[NDL_SIGNATURE_SIZE - 1];
    if ((has_at(start, 0, "PWAD") || has_at(start, 0, "IWAD")) && is_binary)
        return NDL_FILE_WAD;
    if (has_at(start, 0, "PK\x03\x04") || has_at(start, 0, "PK00PK"))
        return NDL_FILE_ZIP;
    if (ndl_starts_with(start, "\0\x05\x16\x07", 4))
        return NDL_FILE_OTHER; // What macOS keeps beside a file, under almost its name.
    if (ndl_foreign_archive_name(name, start))
        return NDL_FILE_FOREIGN_ARCHIVE;
    if (ndl_has_extension(name, ".wad") || ndl_has_extension(name, ".iwad"))
        return NDL_FILE_WAD;
    return ndl_is_zip_name(name) ? NDL_FILE_ZIP : NDL_FILE_OTHER;
}

ndl_bytes ndl_zip_proper(ndl_bytes file)
{
    enum { END_SIZE = 22, DIRECTORY_SIZE_AT = 12, DIRECTORY_START_AT = 16 };
    for (size_t back = END_SIZE; back <= file.size && back <= END_SIZE + UINT16_MAX; back++) {
        size_t end = file.size - back;
        if (!has_at(file, end, "PK\x05\x06"))
            continue;
        uint64_t size = ndl_u32_at(file.data + end + DIRECTORY_SIZE_AT);
        uint64_t claimed_end = size + ndl_u32_at(file.data + end + DIRECTORY_START_AT);
        if (claimed_end <= end && has_at(file, end - size, "PK\x01\x02"))
            return (ndl_bytes){file.data + (end - claimed_end), back + claimed_end};
    }
    return file;
}

// Every column must lie between the table of columns and the end.
static bool looks_like_picture(ndl_bytes bytes)
{
    ndl_picture picture;
    if (!ndl_picture_open(&(ndl_lump){.bytes = bytes}, &picture))
        return false;
    size_t table_end = NDL_PICTURE_HEADER_SIZE + 4 * (size_t)picture.width;
    for (size_t at = NDL_PICTURE_HEADER_SIZE; at < table_end; at += 4)
        if (ndl_u32_at(bytes.data + at) < table_end || ndl_u32_at(bytes.data + at) >= bytes.size)
            return false;
    return true;
}

static bool looks_like_dmx_sound(ndl_bytes bytes)
{
    enum { FORMAT = 3, HEADER_SIZE = 8, LEAST_RATE = 4000 };
    return bytes.size > HEADER_SIZE && ndl_u16_at(bytes.data) == FORMAT &&
           ndl_u16_at(bytes.data + 2) >= LEAST_RATE && ndl_u32_at(bytes.data + 4) <= bytes.size;
}

const char *ndl_kind_of_lump(ndl_namespace space, ndl_bytes bytes)
{
    // Ogg and FLAC may be either music or a sound, and are told apart by their size.
    enum { LEAST_SONG_SIZE = 256 * 1024 };
    static const struct {
        const char *kind, *signature;
        size_t offset;
    } formats[] = {
        {"music", "MUS\x1A", 0},   {"music", "MThd", 0},    {"music", "RMID", 8},
        {"music", "ID3", 0},       {"music", "IMPM", 0},    {"music", "Extended Module:", 0},
        {"music", "SCRM", 44},     {"music", "M.K.", 1080}, {"sound", "WAVEfmt", 8},
        {"graphic", "\x89PNG", 0}, {"graphic", "GIF8", 0},  {"graphic", "\xFF\xD8\xFF", 0},
    };
    if (space == NDL_NAMESPACE_MAP)
        return "map";
    if (space != NDL_NAMESPACE_GLOBAL && bytes.size)
        return "graphic";
    for (size_t i = 0; i < NDL_COUNT(formats); i++)
        if (has_at(bytes, formats[i].offset, formats[i].signature))
            return formats[i].kind;
    if (has_at(bytes, 0, "OggS") || has_at(bytes, 0, "fLaC"))
        return bytes.size >= LEAST_SONG_SIZE ? "music" : "sound";
    return looks_like_dmx_sound(bytes) ? "sound" : looks_like_picture(bytes) ? "graphic" : "other";
}
