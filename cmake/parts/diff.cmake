# The style of the HTML diff.
include(cmake/embed.cmake)
nodeline_embed(ndl_diff_style src/diff/diff.css)
