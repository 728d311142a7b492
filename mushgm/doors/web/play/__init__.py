"""Playing from a browser: signing in, commands by POST, and lines by an event stream."""
