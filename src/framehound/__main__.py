"""`python -m framehound` is the `framehound` command."""

from framehound.cli import main

main()
