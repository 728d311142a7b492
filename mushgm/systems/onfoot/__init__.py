"""The on-foot rules at the table: reading what is typed, and wording what happened."""
