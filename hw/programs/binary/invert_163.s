# u = 1 / t, or 0 for t = 0, by Itoh and Tsujii in 9M + 162S. Overwrites v and w.
#
# With β(n) = t^(2^n − 1), β(m + n) = β(m)^(2^n)·β(n), and the inverse is β(162)².
invert: square  w, t
        mul     w, w, t         # β(2)
        square  u, w
        square  u, u
        mul     u, u, w         # β(4)
        square  u, u
        mul     u, u, t         # β(5)
        count   c0, 1
        call    extend          # β(10)
        count   c0, 2
        call    extend          # β(20)
        count   c0, 4
        call    extend          # β(40)
        count   c0, 8
        call    extend          # β(80)
        count   c0, 16
        call    extend          # β(160)
        square  u, u
        square  u, u
        mul     u, u, w         # β(162)
        square  u, u
        return

# u = β(2n) from u = β(n), for n = 5·c0.
extend: move    v, u
raise:  square  v, v
        square  v, v
        square  v, v
        square  v, v
        square  v, v
        loop    c0, raise
        mul     u, u, v
        return
