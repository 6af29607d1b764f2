# The standard program of the coprocessor for GF(2^163).

include binary/points.s
include binary/invert_163.s
