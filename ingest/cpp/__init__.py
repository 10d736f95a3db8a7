"""Operators that a framework defines in C++, each in an OpProtoAndCheckerMaker."""
