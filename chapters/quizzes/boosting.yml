- question: Twelve rows have equal weights, and the first stump gets three of them wrong. What does each of those three weigh in the next round?
  options:
    - text: 1/3
      why: Then the mistakes would hold all of the weight, and the next stump would forget the other nine rows.
    - text: 1/6
      right: true
      why: The three mistakes share half of the weight. The other nine share the other half, at 1/18 each.
    - text: 1/4
      why: That is the weighted error, which the three held together before the reweighting.

- question: Three stumps have says of 2, 1 and 1/2. On a new input the first votes −1, and the other two vote +1. What does AdaBoost predict?
  options:
    - text: −1
      right: true
      why: The score is $-2 + 1 + 1/2$, which is negative. One stump with a large say can outvote two.
    - text: "+1"
      why: That is a plain majority, as in a forest. AdaBoost counts each vote in proportion to its say.
    - text: It depends on the weight of the input
      why: Only training rows have weights, and only during training. A prediction needs just the stumps and their says.

- question: AdaBoost adds a stump whose weighted error is 1/3. Which of these is sure to fall?
  options:
    - text: The training error of the vote
      why: It can rise. On the ten points, the second round takes it from two mistakes to three.
    - text: The test error of the vote
      why: The theorem speaks only of the training rows. The test error may go either way.
    - text: The exponential loss on the training rows
      right: true
      why: It is multiplied by $2\sqrt{\varepsilon(1 - \varepsilon)}$, which is below 1 for any error between 0 and 1/2.

- question: In gradient boosting with squared loss, a row has label 10, and the model now predicts 14. What label does the next tree see for this row?
  options:
    - text: −4
      right: true
      why: The residual is the label less the prediction. Adding part of it moves the prediction down, towards 10.
    - text: 10, with a larger weight
      why: Reweighting is AdaBoost's way. Here the weights stay equal, and the labels change.
    - text: "4"
      why: The tree is added to the model, so this would push a prediction that is too high still higher.

- question: A boosted model's validation error was lowest at round 80, and has climbed steadily up to round 500. What should you do?
  options:
    - text: Add more rounds, so that the noise averages out
      why: That is how a forest behaves. Boosted trees are added up, and the late ones are fitting noise.
    - text: Keep the last 80 trees
      why: Those are small corrections to the trees before them, and mean nothing alone.
    - text: Keep the first 80 trees
      right: true
      why: They are exactly the model of round 80. This is early stopping, and it needs no new fit.
