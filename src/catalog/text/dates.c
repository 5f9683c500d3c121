// Reading dates as people write them.
#include <stdio.h>

#include "base/text.h"
#include "catalog/text/idgames.h"

enum { DOOM_YEAR = 1993, DOOM_MONTH = 12, DOOM_DAY = 10, LAST_YEAR = 2099 };
enum { MONTHS = 12, MOST_NUMBERS = 3, LAST_SHORT_YEAR = 39 };

static int days_in(int year, int month)
{
    static const int days[MONTHS] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return month < 1 || month > MONTHS ? 0 : days[month - 1] + (month == 2 && year % 4 == 0);
}

ndl_day ndl_day_of(int year, int month, int day)
{
    ndl_day result = {""};
    bool too_early =
        year < DOOM_YEAR || (year == DOOM_YEAR && (month < DOOM_MONTH || day < DOOM_DAY));
    if (!too_early && year <= LAST_YEAR && day >= 1 && day <= days_in(year, month))
        snprintf(result.text, sizeof result.text, "%04u-%02u-%02u", (unsigned)year % 10000,
                 (unsigned)month % 100, (unsigned)day % 100);
    return result;
}

typedef struct date_parts {
    int numbers[MOST_NUMBERS];
    int count;
    int month;        // From its name, or 0.
    char first_field; // 'D' or 'M', if a pattern such as DD/MM/YY says which comes first.
} date_parts;

static void add_number(date_parts *parts, int number)
{
    if (parts->count < MOST_NUMBERS)
        parts->numbers[parts->count++] = number;
}

static const char *read_number(const char *text, date_parts *parts)
{
    size_t digits = strspn(text, "0123456789");
    if (text[digits] == ':') // A time of day.
        return text + strspn(text, "0123456789:");
    int value = 0;
    for (size_t i = 0; i < digits && digits <= 8; i++)
        value = value * 10 + text[i] - '0';
    if (digits == 6 || digits == 8) {
        add_number(parts, value / 10000);
        add_number(parts, value / 100 % 100);
        add_number(parts, value % 100);
    } else if (digits <= 4) {
        add_number(parts, value);
    }
    return text + digits;
}

static const char *read_word(const char *text, date_parts *parts)
{
    static const char *const months[MONTHS] = {"JANUARY",   "FEBRUARY", "MARCH",    "APRIL",
                                               "MAY",       "JUNE",     "JULY",     "AUGUST",
                                               "SEPTEMBER", "OCTOBER",  "NOVEMBER", "DECEMBER"};
    char word[12] = "";
    size_t length = 0;
    for (; ndl_is_letter(text[length]); length++)
        if (length < sizeof word - 1)
            word[length] = ndl_upper(text[length]);
    for (int i = 0; i < MONTHS && length >= 3 && !parts->month; i++)
        if (!strncmp(months[i], word, strlen(word)))
            parts->month = i + 1;
    if (!parts->first_field && (!strcmp(word, "DD") || !strcmp(word, "MM")))
        parts->first_field = word[0];
    return text + length;
}

static int full_year(int year)
{
    return year <= LAST_SHORT_YEAR ? 2000 + year : year < 100 ? 1900 + year : year;
}

static bool can_only_be_a_year(int number)
{
    return number > LAST_SHORT_YEAR;
}

static ndl_day end_of_month(int year, int month)
{
    return ndl_day_of(full_year(year), month, days_in(full_year(year), month));
}

static ndl_day with_named_month(const date_parts *parts)
{
    const int *n = parts->numbers;
    if (parts->count > 1)
        return can_only_be_a_year(n[0]) ? ndl_day_of(full_year(n[0]), parts->month, n[1])
                                        : ndl_day_of(full_year(n[1]), parts->month, n[0]);
    return can_only_be_a_year(n[0]) ? end_of_month(n[0], parts->month) : (ndl_day){""};
}

static ndl_day in_numbers(const date_parts *parts)
{
    const int *n = parts->numbers;
    if (parts->count == 3 && can_only_be_a_year(n[0]))
        return ndl_day_of(full_year(n[0]), n[1], n[2]);
    if (parts->count == 3) {
        ndl_day european = ndl_day_of(full_year(n[2]), n[1], n[0]);
        ndl_day american = ndl_day_of(full_year(n[2]), n[0], n[1]);
        bool is_european = parts->first_field ? parts->first_field == 'D'
                                              : strcmp(european.text, american.text) > 0;
        return is_european ? european : american;
    }
    // Perhaps "1995", "6/95" or "1994-1995".
    int year = NDL_MAX(n[0], n[1]), other = NDL_MIN(n[0], n[1]);
    if (!can_only_be_a_year(year))
        return (ndl_day){""};
    if (can_only_be_a_year(other))
        year = NDL_MAX(full_year(year), full_year(other));
    return end_of_month(year, other >= 1 && other <= MONTHS ? other : MONTHS);
}

ndl_day ndl_latest_day_in(const char *text)
{
    date_parts parts = {0};
    while (*text)
        text = ndl_is_digit(*text)    ? read_number(text, &parts)
               : ndl_is_letter(*text) ? read_word(text, &parts)
                                      : text + 1;
    return parts.month ? with_named_month(&parts) : in_numbers(&parts);
}
