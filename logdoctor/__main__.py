"""`python -m logdoctor`."""

from logdoctor.cli.entry import main

if __name__ == "__main__":
    main()
