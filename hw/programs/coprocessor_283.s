# The standard program of the coprocessor for GF(2^283).

include binary/points.s
include binary/invert_283.s
