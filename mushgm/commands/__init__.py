"""What every table needs, whatever it plays. Each module is one help topic."""
