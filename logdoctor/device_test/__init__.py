"""`logdoctor env --test`: check that each installed framework can compute on its device."""
