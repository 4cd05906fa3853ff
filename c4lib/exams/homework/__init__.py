"""The homework: its questions, and the way from a folder of notebooks to a gradebook."""

from .questions import Homework

__all__ = ["Homework"]
