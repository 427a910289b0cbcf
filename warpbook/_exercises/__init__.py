"""The student's loop: finding, checking and keeping track of exercises."""
