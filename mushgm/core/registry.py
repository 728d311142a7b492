from .command import Registry

__all__ = ["Registry"]
