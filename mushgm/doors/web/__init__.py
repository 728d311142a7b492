"""The web door: live scene pages, log downloads and the JSON API."""
