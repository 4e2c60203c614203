from aiascg.cli.main import main

main(prog_name="aiascg")
