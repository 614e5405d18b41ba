"""The plain data that stages hand each other, and how it is written."""
