"""The output folder as the assignment's record: its settings, work, marks and history."""
