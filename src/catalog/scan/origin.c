// The place where something was found: its dates, and its name in messages.
#include <stdio.h>
#include <string.h>

#include "catalog/scan/scan.h"

static ndl_day day_in(int64_t digits)
{
    unsigned day = (unsigned)(digits / 1000000 % 100000000);
    return ndl_day_of((int)(day / 10000), (int)(day / 100 % 100), (int)(day % 100));
}

void ndl_set_modified(ndl_origin *origin, int64_t digits)
{
    unsigned time = (unsigned)(digits % 1000000);
    ndl_day date = day_in(digits);
    if (*date.text)
        snprintf(origin->modified, sizeof origin->modified, "%s %02u:%02u:%02u", date.text,
                 time / 10000 % 100, time / 100 % 100, time % 100);
}

static ndl_day earlier(ndl_day a, ndl_day b)
{
    return *a.text && (!*b.text || strcmp(a.text, b.text) < 0) ? a : b;
}

void ndl_date_by_members(ndl_origin *origin, const ndl_zip_member *members, uint32_t count)
{
    int64_t newest = 0;
    for (uint32_t i = 0; i < count; i++)
        if (*day_in(members[i].date).text && members[i].date > newest)
            newest = members[i].date;
    origin->archive_day = earlier(origin->archive_day, day_in(newest));
}

ndl_day ndl_earliest_day(const ndl_origin *origin)
{
    ndl_day modified = {""};
    memcpy(modified.text, origin->modified, sizeof modified.text - 1);
    return earlier(modified, earlier(origin->text.day, origin->archive_day));
}

void ndl_drop_path(ndl_error *fault, const char *name)
{
    char safe[sizeof fault->message];
    const char *found = strstr(fault->message, ndl_printable(safe, sizeof safe, name));
    const char *rest = found ? found + strlen(safe) : "";
    if (!strncmp(rest, ": ", 2))
        memmove(fault->message, rest + 2, strlen(rest + 2) + 1);
}
