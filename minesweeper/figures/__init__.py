"""How much clicking a layout takes, by the measures of speed players."""
