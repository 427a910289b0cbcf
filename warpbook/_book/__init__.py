"""The parts of the book, and their labs."""
