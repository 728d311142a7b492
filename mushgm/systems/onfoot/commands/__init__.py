"""One module for each on-foot help topic."""
