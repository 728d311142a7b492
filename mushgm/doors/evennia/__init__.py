"""The Evennia plug-in. mushgm only prints it: Evennia runs it, and it calls the JSON API."""

from pathlib import Path


def plugin_source() -> str:
    return Path(__file__).with_name("plugin.py").read_text(encoding="ascii")
