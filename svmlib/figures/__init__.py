"""Figures: a scene of plain marks, its layout in pixels, and two painters. Nothing here fits."""
