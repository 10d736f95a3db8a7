# A search for one of a group finds the others too. Every project has these, and `synonyms` in kb.yaml adds its own.

# What Chinese prose calls the 1D, 2D and 3D of names.
- [一维, 1D]
- [二维, 2D]
- [三维, 3D]
