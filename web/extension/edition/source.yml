# All that the site's download of its source may hold, besides the pages and pictures on the site.
# NAME is each of these chapters and, under `always`, each chapter in _toc.yml too.
chapters: [
  learning_problem, vc_toy, confusion_matrix, scores_and_roc, cross_validation, bias_variance,
  learning_noise, regularization, decision_trees, entropy, id3, gini_cart, inductive_bias,
  overfitting, regression_trees, forests, boosting, capstone,
]

always:
  - .gitignore
  - .github/workflows/pages.yml
  - LICENSE
  - Makefile
  - README.md
  - _config.yml
  - _toc.yml
  - constraints.txt
  - pyproject.toml
  - index.md
  - progress.md
  - autograder/**/*.py
  - autograder/author/starter/*.txt
  - autograder/**/templates/**/*.css
  - autograder/**/templates/**/*.html
  - autograder/**/templates/**/*.js
  - autograder/practice/NAME.practice.json
  - autograder/practice/NAME_problems.practice.json
  - chapters/NAME.ipynb
  - chapters/NAME_workbook.ipynb
  - chapters/NAME_problems_workbook.ipynb
  - chapters/course_*.py
  - chapters/outline.yml
  - chapters/quizzes/NAME.yml
  - chapters/slides/NAME.md
  - docs/commands.md
  - docs/edition.md
  - docs/exams.md
  - docs/formats.md
  - docs/homework.md
  - docs/images/feedback.png
  - docs/images/report.png
  - docs/images/workbook.png
  - docs/maintaining.md
  - docs/marking-by-hand.md
  - docs/marking.md
  - docs/measurements.md
  - docs/own-chapter.md
  - docs/platforms.md
  - docs/quick-start.md
  - docs/regrading.md
  - docs/safety.md
  - docs/schedule.md
  - docs/slides.md
  - docs/write-an-exercise.md
  - pages/glossary.md
  - pages/notation.md
  - pages/references.md
  - pages/sources.md
  - scripts/make_pdf.py
  - scripts/run_lessons.py
  - web/.npmrc
  - web/*.mjs
  - web/biome.json
  - web/browser-requirements.txt
  - web/package-lock.json
  - web/package.json
  - web/precompile.py
  - web/tsconfig.json
  - web/extension/**/*.py
  - web/extension/edition/source.yml
  - web/extension/first_editions.json
  - web/extension/templates/*.html
  - web/licences/*.txt
  - web/src/**/*.css
  - web/src/**/*.ts
  - web/static/*.css
  - web/static/*.js
  - web/static/*.svg

# The made-up class is here because it has right answers.
with solutions:
  - solutions/NAME.py
  - solutions/NAME_problems.py
  - solutions/__init__.py
  - solutions/_labels.py
  - solutions/_random_trees.py
  - solutions/_shared_mistakes.py
  - solutions/_sheet_tools.py
  - solutions/_sheet_tools_theory.py
  - solutions/_sheet_tools_trees.py
  - solutions/_sheet_tree_pictures.py
  - examples/class/made-up-*
