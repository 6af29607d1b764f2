# u = 1 / t in GF(2^233), or 0 for t = 0, in 10M + 232S. `invert_163.s` has the method. Overwrites v.
invert: square  u, t
        mul     u, u, t         # β(2)
        square  u, u
        mul     u, u, t         # β(3)
        count   c0, 3
        call    extend          # β(6)
        square  u, u
        mul     u, u, t         # β(7)
        count   c0, 7
        call    extend          # β(14)
        count   c0, 14
        call    extend          # β(28)
        square  u, u
        mul     u, u, t         # β(29)
        count   c0, 29
        call    extend          # β(58)
        count   c0, 58
        call    extend          # β(116)
        count   c0, 116
        call    extend          # β(232)
        square  u, u
        return

# u = β(2n) from u = β(n), for n = c0.
extend: move    v, u
raise:  square  v, v
        loop    c0, raise
        mul     u, u, v
        return
