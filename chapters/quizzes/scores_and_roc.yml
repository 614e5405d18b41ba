- question: You lower the threshold, and leave the scores as they are. Which of these can never fall?
  options:
    - text: The precision
      why: It falls whenever the new alarms are less often real than the old ones, which is the usual case.
    - text: The accuracy
      why: Each negative that starts to raise the alarm turns a right answer into a wrong one.
    - text: The false-alarm rate
      right: true
      why: Every old alarm still rings, and the number of negatives is fixed. The same holds for the detection rate.

- question: Two positives score 3 and 8. Two negatives score 3 and 5. What is the AUC?
  options:
    - text: $1/2$
      why: That counts the two wins and gives nothing for the tie, which earns half.
    - text: $3/4$
      why: That counts the tie as a whole win. A coin would settle it rightly only half of the time.
    - text: $5/8$
      right: true
      why: The 8 wins both of its pairs, and the 3 ties one and loses one. That is two and a half out of four.
    - text: There is none, since the scores are not between 0 and 1
      why: The AUC uses only the order of the scores, so any numbers will do.

- question: A test set gets ten copies of every negative in place of one. What happens at each threshold?
  options:
    - text: The point on the ROC curve stays put, and the precision falls if there are both real and false alarms
      right: true
      why: False alarms and negatives both grow tenfold, so their ratio is unchanged. But the real alarms are now diluted.
    - text: The point on the ROC curve moves right, since there are more false alarms
      why: The axis shows the share of negatives that raise an alarm, and not their number.
    - text: Nothing changes, since the scanner is the same
      why: Precision compares counts from both rows of the matrix, so it depends on the mix of classes.

- question: A classifier has a precision of 1 and a recall of $1/9$. What is its F1 score?
  options:
    - text: $5/9$
      why: That is the plain mean, which lets one good rate hide a bad one.
    - text: $1/9$
      why: That is the smaller rate. F1 lies between the two, although nearer to the smaller.
    - text: It depends on the number of true negatives
      why: True negatives appear in neither precision nor recall, so they cannot affect F1.
    - text: $1/5$
      right: true
      why: The reciprocals are 1 and 9. Their mean is 5, and we turn that back over.

- question: A model has an AUC of 0.92, and gives one patient a score of 0.7. What is the chance that this patient is ill?
  options:
    - text: It is 0.7
      why: Only if the score is calibrated for patients like these. Cubing every score would keep the same AUC.
    - text: We cannot tell from these numbers
      right: true
      why: We would need to know what share of the patients with such a score are ill. A reliability diagram shows that.
    - text: It is 0.92
      why: That is the chance that a random ill patient outscores a random healthy one. It is about pairs.
