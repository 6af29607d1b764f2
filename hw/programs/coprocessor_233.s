# The standard program of the coprocessor for GF(2^233).

include binary/points.s
include binary/invert_233.s
