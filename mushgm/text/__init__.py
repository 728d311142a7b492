"""Typed messages, their renderers, and the cleaning of what players type."""
