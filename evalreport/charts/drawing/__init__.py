"""What charts share: the canvas, the palette, and the way to SVG."""
