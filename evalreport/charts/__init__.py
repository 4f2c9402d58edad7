"""Figures to SVG. A chart is a module here with `draw(canvas, …)`; templates ask for it by the module's name."""
