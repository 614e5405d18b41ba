"""What a student calls: `check`, `progress`, and the page's entry point."""
