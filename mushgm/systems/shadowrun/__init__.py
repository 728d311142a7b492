"""The +sr commands, which read and word the Shadowrun rules."""
