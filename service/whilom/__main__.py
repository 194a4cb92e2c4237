from whilom.cli import main

main()
