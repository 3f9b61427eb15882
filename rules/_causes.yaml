# The causes that have known issues but no Python rule. `logdoctor explain` prints these texts.
{}
