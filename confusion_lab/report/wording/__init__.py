"""Numbers become findings, sentences and grids of cells, which any output can lay out."""
