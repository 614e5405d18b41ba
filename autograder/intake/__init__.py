"""From a download to students."""
