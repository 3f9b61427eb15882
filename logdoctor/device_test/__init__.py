"""`logdoctor env --test`: whether each framework really reaches its device."""
