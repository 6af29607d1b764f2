# u = 1 / t in GF(2^283), or 0 for t = 0, in 11M + 282S. `invert_163.s` has the method. Overwrites v.
invert: square  u, t
        mul     u, u, t         # β(2)
        count   c0, 2
        call    extend          # β(4)
        count   c0, 4
        call    extend          # β(8)
        count   c0, 8
        call    extend          # β(16)
        square  u, u
        mul     u, u, t         # β(17)
        count   c0, 17
        call    extend          # β(34)
        square  u, u
        mul     u, u, t         # β(35)
        count   c0, 35
        call    extend          # β(70)
        count   c0, 70
        call    extend          # β(140)
        square  u, u
        mul     u, u, t         # β(141)
        count   c0, 141
        call    extend          # β(282)
        square  u, u
        return

# u = β(2n) from u = β(n), for n = c0.
extend: move    v, u
raise:  square  v, v
        loop    c0, raise
        mul     u, u, v
        return
