"""The subcommands of `slickbrick`. Each imports the engine only when it runs."""
