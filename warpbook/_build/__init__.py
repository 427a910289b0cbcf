"""From source files to an executable, for the simulator or for a GPU."""
