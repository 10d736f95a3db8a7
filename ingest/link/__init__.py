"""All that needs two files: joining drafts into entries, and resolving what points at them."""
