"""Cross-validated search over a grid of SVM parameters."""

from svmlib.search.grid import grid_search
from svmlib.search.result import SearchResult

__all__ = ["SearchResult", "grid_search"]
