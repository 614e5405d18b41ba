# Your edition: see docs/edition.md.
title: Learning to Generalize
author: the Learning to Generalize authors
copyright: "2026"
# The landing page's opening words. Left empty, they suit the chapters in _toc.yml.
description: ""

repository:
  url: ""
# With no address above, the site offers its source: without solutions, with solutions, or none.
source_download: without solutions

# schedule:
#   start: "2027-01-11"
#   weeks:
#     - chapters: [learning_problem]
#       due: "2027-01-18 17:00"

# The rest is the same in every edition.
only_build_toc_files: true
exclude_patterns: [_build, ".*", web, autograder, solutions, examples, tests, benchmarks, README.md]

execute:
  # Lessons carry their outputs, and `make test` proves those current.
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

latex:
  use_jupyterbook_latex: false

sphinx:
  recursive_update: true
  local_extensions:
    extension: web
  config:
    # Jupyter Book's own list, less what we never use. Its Thebe scripts throw on every page.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_external_toc
      - sphinx_book_theme
      - sphinx_comments  # switched off, but Jupyter Book sets its options
      - sphinx_copybutton
      - sphinx-mathjax-offline
      - extension
    language: en
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    # A formula is a tab stop only when it scrolls: see narrow.js.
    mathjax3_config:
      options: {menuOptions: {settings: {inTabOrder: false}}}
    numfig_format:
      figure: Figure %s.
    html_logo: web/static/logo.svg
    html_favicon: web/static/logo.svg
    # A notebook's source is full of the book's markup. Readers get the copies in notebooks/.
    html_copy_source: false
    html_use_index: false
    html_context:
      default_mode: auto
    html_theme_options:
      home_page_in_toc: false
      toc_title: On this page
      search_bar_text: Search the course
      use_download_button: false
      use_fullscreen_button: false
      footer_content_items: [extra-footer.html]
      pygments_light_style: github-light-high-contrast
      pygments_dark_style: github-dark-high-contrast
      # Without this the phone menu does not open and search appears twice.
      navbar_persistent: []
