# The style and the script of the HTML report.
include(cmake/embed.cmake)
set(web src/report/page/web)
nodeline_embed(ndl_html_style ${web}/report.css)
nodeline_embed(ndl_html_script ${web}/elements.js ${web}/camera.js ${web}/plan.js ${web}/findings.js
               ${web}/peaks.js ${web}/map_view.js ${web}/report.js)
