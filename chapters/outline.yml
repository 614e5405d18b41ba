# Each chapter's question, for the landing page, and its note in the schedule. _toc.yml sets the
# order. Where _config.yml lists no weeks, a chapter shares one if it directly follows its partner.
learning_problem:
  question: Why does a perfect score in training promise nothing?
  class_time: Why a perfect training score promises nothing
vc_toy:
  question: How do we measure what a model could memorize?
  class_time: Shattering, on the board
confusion_matrix:
  question: Which mistakes does accuracy hide?
  class_time: What accuracy hides
scores_and_roc:
  question: How suspicious should a classifier be?
  class_time: A ROC curve by hand
  shares_week_with: confusion_matrix
cross_validation:
  question: How do we choose a model with few rows to spare?
  class_time: The grid search that picks the worst model
bias_variance:
  question: When does the simpler model win?
  class_time: Two points, and why the simpler model wins
learning_noise:
  question: What does it cost to fit the noise?
  class_time: What each weight costs
regularization:
  question: Can we keep a flexible model and tame its variance?
  class_time: How a penalty tames the weights
  shares_week_with: learning_noise
decision_trees:
  question: How do questions add up to a prediction?
  class_time: What a leaf should say
entropy:
  question: How much does a question reveal?
  class_time: Score the badminton questions by hand
  shares_week_with: decision_trees
id3:
  question: How does a table become a tree?
  class_time: Grow the tree together in the explorer
gini_cart:
  question: Where should we cut a number?
  class_time: Where to cut a number
  shares_week_with: id3
inductive_bias:
  question: Many trees fit, so why prefer a small one?
  class_time: XOR, and the objection to Occam's razor
overfitting:
  question: How big should a tree be?
  class_time: Training, validation and test rows, and what each is for
regression_trees:
  question: How does a tree predict a number, and which columns matter?
  class_time: A useless column that looks important
forests:
  question: Why do many shaky trees make one steady forest?
  class_time: Variance again, measured
boosting:
  question: Can weak rules learn from each other's mistakes?
  class_time: AdaBoost on ten points
capstone:
  question: Can we go from real data to an honest error bar?
  class_time: An honest error bar
