format: jb-book
root: index
parts:
  - caption: Your work
    chapters:
      - file: progress
  - caption: I. Learning and generalization
    numbered: 1
    chapters:
      - file: chapters/learning_problem
        sections:
          - {file: chapters/learning_problem_workbook, title: Workbook}
          - {file: chapters/learning_problem_problems_workbook, title: Problems}
      - file: chapters/vc_toy
        sections:
          - {file: chapters/vc_toy_workbook, title: Workbook}
          - {file: chapters/vc_toy_problems_workbook, title: Problems}
      - file: chapters/confusion_matrix
        sections:
          - {file: chapters/confusion_matrix_workbook, title: Workbook}
          - {file: chapters/confusion_matrix_problems_workbook, title: Problems}
      - file: chapters/scores_and_roc
        sections:
          - {file: chapters/scores_and_roc_workbook, title: Workbook}
          - {file: chapters/scores_and_roc_problems_workbook, title: Problems}
      - file: chapters/cross_validation
        sections:
          - {file: chapters/cross_validation_workbook, title: Workbook}
          - {file: chapters/cross_validation_problems_workbook, title: Problems}
      - file: chapters/bias_variance
        sections:
          - {file: chapters/bias_variance_workbook, title: Workbook}
          - {file: chapters/bias_variance_problems_workbook, title: Problems}
      - file: chapters/learning_noise
        sections:
          - {file: chapters/learning_noise_workbook, title: Workbook}
          - {file: chapters/learning_noise_problems_workbook, title: Problems}
      - file: chapters/regularization
        sections:
          - {file: chapters/regularization_workbook, title: Workbook}
          - {file: chapters/regularization_problems_workbook, title: Problems}
  - caption: II. Decision trees
    numbered: 1
    chapters:
      - file: chapters/decision_trees
        sections:
          - {file: chapters/decision_trees_workbook, title: Workbook}
          - {file: chapters/decision_trees_problems_workbook, title: Problems}
      - file: chapters/entropy
        sections:
          - {file: chapters/entropy_workbook, title: Workbook}
          - {file: chapters/entropy_problems_workbook, title: Problems}
      - file: chapters/id3
        sections:
          - {file: chapters/id3_workbook, title: Workbook}
          - {file: chapters/id3_problems_workbook, title: Problems}
      - file: chapters/gini_cart
        sections:
          - {file: chapters/gini_cart_workbook, title: Workbook}
          - {file: chapters/gini_cart_problems_workbook, title: Problems}
      - file: chapters/inductive_bias
        sections:
          - {file: chapters/inductive_bias_workbook, title: Workbook}
          - {file: chapters/inductive_bias_problems_workbook, title: Problems}
      - file: chapters/overfitting
        sections:
          - {file: chapters/overfitting_workbook, title: Workbook}
          - {file: chapters/overfitting_problems_workbook, title: Problems}
      - file: chapters/regression_trees
        sections:
          - {file: chapters/regression_trees_workbook, title: Workbook}
          - {file: chapters/regression_trees_problems_workbook, title: Problems}
  - caption: III. Putting it together
    numbered: 1
    chapters:
      - file: chapters/forests
        sections:
          - {file: chapters/forests_workbook, title: Workbook}
          - {file: chapters/forests_problems_workbook, title: Problems}
      - file: chapters/boosting
        sections:
          - {file: chapters/boosting_workbook, title: Workbook}
          - {file: chapters/boosting_problems_workbook, title: Problems}
      - file: chapters/capstone
        sections:
          - {file: chapters/capstone_workbook, title: Workbook}
          - {file: chapters/capstone_problems_workbook, title: Problems}
  - caption: Reference
    chapters:
      - file: pages/notation
      - file: pages/glossary
      - file: pages/sources
      - file: pages/references
  - caption: Teach
    chapters:
      - file: docs/schedule
      - file: docs/slides
      - file: docs/edition
      - file: docs/own-chapter
  - caption: Set homework
    chapters:
      - file: docs/quick-start
      - file: docs/homework
      - file: docs/exams
      - file: docs/write-an-exercise
  - caption: Grade
    chapters:
      - file: docs/regrading
      - file: docs/marking-by-hand
      - file: docs/platforms
      - file: docs/marking
      - file: docs/safety
  - caption: Maintain
    chapters:
      - file: docs/commands
      - file: docs/formats
      - file: docs/measurements
      - file: docs/maintaining
