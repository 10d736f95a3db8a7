"""The command line: a thin layer over KnowledgeBase and the build."""
