"""From a student's files to the cells to run."""
