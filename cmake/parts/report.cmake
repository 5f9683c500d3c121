# The style and the script of the HTML report.
include(cmake/embed.cmake)
set(report_scripts elements.js camera.js plan.js findings.js peaks.js map_view.js overview.js report.js)
list(TRANSFORM report_scripts PREPEND src/report/page/web/)
nodeline_embed(ndl_html_style src/report/page/web/report.css)
nodeline_embed(ndl_html_script ${report_scripts})
