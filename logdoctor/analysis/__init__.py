"""What a rule is given (`Case`), what it returns (`Verdict`), and analyses that rules share."""
