"""What changes between two versions of a package, and which lines of some code that breaks."""
