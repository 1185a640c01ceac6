"""How does a view look with its marks, as text, SVG or PNG? This knows no result."""
