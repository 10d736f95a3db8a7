"""What each result shows, and in which order. Each layout yields the blocks of kb.render.blocks, for any medium."""
