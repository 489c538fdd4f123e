"""Lesson 15's recipe: from a table to a tuned model, its honest score and its predictions."""

from svmlib.workflow.export import save, script
from svmlib.workflow.study import Study, tune

__all__ = ["Study", "save", "script", "tune"]
