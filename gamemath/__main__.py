from gamemath.cli import main

main()
