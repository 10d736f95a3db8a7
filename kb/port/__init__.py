"""A plan for porting some code: what to do at each use of a mapped library."""
