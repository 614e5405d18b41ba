- question: You raise the penalty of a ridge regression, and fit it to the same rows again. Which of these can never fall?
  options:
    - text: The true error
      why: It often falls at first, which is the reason for having a penalty.
    - text: The training error
      right: true
      why: When size costs more, the fit accepts more misfit in return for smaller weights.
    - text: The effective number of weights
      why: Each term $m_j/(m_j + \lambda)$ shrinks as the penalty grows, so this falls.

- question: With one feature, $\sum_i x_i^2 = 6$ and least squares gives a weight of 4. What weight does ridge give with a penalty of 2?
  options:
    - text: "3"
      right: true
      why: The top of the fraction is $6 \times 4 = 24$, and the bottom becomes $6 + 2$. The weight keeps three quarters of its size.
    - text: "2"
      why: Ridge neither subtracts the penalty from the weight nor divides by it. It adds the penalty to $\sum_i x_i^2$.
    - text: "0"
      why: Ridge multiplies this weight by a share that is above zero for every finite penalty.
    - text: "4"
      why: Only a penalty of zero leaves it as it was.

- question: You change one feature from kilograms to grams, and refit ridge with the same penalty and no standardizing. What happens to that feature?
  options:
    - text: It is penalized more, since its values are larger
      why: The charge is on the weight and not on the values. Larger values need a smaller weight.
    - text: Nothing, since its weight adjusts to give the same predictions
      why: That is true of least squares. Under ridge, the adjusted weight has a different price.
    - text: It is dropped from the model
      why: Its weight does become tiny, but it multiplies values that are a thousand times as large.
    - text: It all but escapes the penalty
      right: true
      why: The same effect now needs a thousandth of the weight, and costs a millionth as much.

- question: A ridge regression has 40 weights, 100 rows and noise of variance 1. Its hat matrix has a trace of 5. What is the expected gap between its errors on the training labels and on fresh labels at the same inputs?
  options:
    - text: $1/10$
      right: true
      why: The gap is $2\sigma^2 d_\text{eff}/n$, and the trace is $d_\text{eff}$.
    - text: $4/5$
      why: That counts all 40 weights, as we would for least squares. The penalty has left them less freedom.
    - text: Zero, since the penalty stops it from fitting noise
      why: It fits less of the noise, but each label still pulls on its own fitted value.

- question: The lasso gives a feature a weight of exactly zero. What may you conclude?
  options:
    - text: The feature has nothing to do with the label
      why: It may predict the label well, and have lost its place to another feature that says the same.
    - text: Given the other features, it did not cut the misfit enough to pay this penalty
      right: true
      why: That is all that a zero says. A smaller penalty, or another sample, might bring it back.
    - text: Ridge would also give it a weight of zero
      why: Under ridge a very small weight is almost free, so exact zeros are a coincidence.
