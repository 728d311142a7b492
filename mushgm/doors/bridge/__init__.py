"""The door for players of another MUSH: a bot that logs in there, and the softcode it talks to."""
