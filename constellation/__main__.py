"""`python -m constellation`, for where the `pattern` command isn't beside the interpreter."""

from constellation.cli import main

main()
