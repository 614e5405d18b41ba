- question: A leaf holds the labels 1, 2, 2 and 11. Under squared loss, what should it predict?
  options:
    - text: "2"
      why: That is the median, and the commonest label. Its squared errors add up to 82, and the mean's to 66.
    - text: "6"
      why: That is halfway between the extremes. It makes the worst miss smallest, but its squared errors add up to 82.
    - text: "4"
      right: true
      why: The mean has the lowest squared error, even when no label is close to it.

- question: A node has 100 rows. Question A splits them 50 and 50, with means 4 apart. Question B splits them 99 and 1, with means 10 apart. Which reduces the variance more?
  options:
    - text: A
      right: true
      why: A earns a quarter of 16, which is 4. B earns 99/10,000 of 100, which is just under 1.
    - text: B
      why: Its means are further apart, but it helps hardly any rows. The squared distance is multiplied by both shares.
    - text: We cannot tell without the variance of each side
      why: The sizes and the means are enough. The spread within the sides is there both before and after the split.

- question: A town's rents have risen every year. A fully grown tree learns the rent from the year alone, with one row for each year up to 2020. What does it predict for 2030?
  options:
    - text: The rent of 2020, plus ten more years of growth
      why: A leaf holds a constant. Nothing in the tree records a slope.
    - text: The rent of 2020
      right: true
      why: Every threshold is below 2020, so both years give the same answers and reach the same leaf.
    - text: The mean rent of all the years
      why: That is what the root would say. A new row still goes all the way down to a leaf.

- question: You filled the gaps in a training column with its median, 40. A test row has a gap there, and the test rows' median is 46. What do you fill it with?
  options:
    - text: "40"
      right: true
      why: The filler is part of the model. The tree learned what to do with gaps that look like 40.
    - text: "46"
      why: The gap would no longer look as gaps did in training, and this row's prediction would depend on the other test rows.
    - text: The median of all the rows together
      why: Then the test rows would have helped to build the model that they are meant to judge.

- question: In a fully grown tree, a customer's random account number has the highest impurity importance. What should you expect when you shuffle that column?
  options:
    - text: The error rises on both training and held-out rows
      why: A new customer's number says nothing about the label, so another number serves just as well.
    - text: The error stays about the same on both
      why: The tree used the numbers to memorize its training rows. Shuffling sends those rows to the wrong leaves.
    - text: The error rises on the training rows, and stays about the same on held-out rows
      right: true
      why: The column helped the tree to memorize, and never to predict. Only held-out rows can tell the two apart.
