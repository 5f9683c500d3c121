#include "report/browser.h"

#include <stdio.h>
#include <unistd.h>

#include "base/writer.h"
#include "support/testing.h"

static void add_script(ndl_writer *page, const char *script)
{
    ndl_buffer text = read_file(source_path(script));
    ndl_write_format(page, "<script>%s</script>", (const char *)text.data);
    ndl_buffer_free(&text);
}

static void save_with_scripts(const char *page, const char *script, const char *copy)
{
    ndl_buffer original = read_file(page);
    const char *text = (const char *)original.data, *end = strstr(text, "</body>");
    require(end);
    ndl_writer html = {0};
    ndl_write_bytes(&html, text, (size_t)(end - text));
    add_script(&html, "tests/report/browser.js");
    add_script(&html, script);
    ndl_write_text(&html, end);
    FILE *stream = fopen(copy, "wb");
    require(stream && fwrite(html.data, html.size, 1, stream) == 1 && fclose(stream) == 0);
    ndl_writer_free(&html);
    ndl_buffer_free(&original);
}

void assert_passes_in_browser(const char *page, const char *script, int width, int height)
{
    if (run_program((const char *[]){"sh", "-c", "command -v chromium", NULL}).status) {
        print_message("skipped: chromium is not there\n");
        skip();
    }
    char copy[4096], profile[4096], size[64];
    snprintf(copy, sizeof copy, "%s.test.html", page);
    snprintf(profile, sizeof profile, "--user-data-dir=%s", scratch_path("chromium"));
    snprintf(size, sizeof size, "--window-size=%d,%d", width, height);
    save_with_scripts(page, script, copy);
    // Chromium does not start as root with its sandbox.
    const char *argv[] = {"chromium",
                          "--headless",
                          "--disable-gpu",
                          "--disable-quic",
                          "--no-first-run",
                          "--disable-background-networking",
                          "--disable-component-update",
                          "--disable-sync",
                          "--host-resolver-rules=MAP * ~NOTFOUND",
                          "--enable-logging=stderr",
                          "--virtual-time-budget=20000",
                          "--dump-dom",
                          profile,
                          size,
                          copy,
                          geteuid() == 0 ? "--no-sandbox" : NULL,
                          NULL};
    run_result run = run_program(argv);
    const char *verdict = strstr(run.out, "<title>Tests ");
    const char *console = strstr(run.err, "CONSOLE");
    if (!verdict || strstr(run.err, "Uncaught") || strstr(run.err, "Content Security Policy"))
        fail_test(__FILE__, __LINE__, "the page did not run to the end:\n%s",
                  console ? console : run.err);
    if (strncmp(verdict, "<title>Tests passed", strlen("<title>Tests passed")) != 0)
        fail_test(__FILE__, __LINE__, "%.*s", (int)(strstr(verdict, "</title>") - verdict),
                  verdict);
}
