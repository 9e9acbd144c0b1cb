"""`python -m natlog`."""

from natlog.cli import main

if __name__ == "__main__":
    main()
