"""`make figures`: a figure for each lesson, and the README's screenshot, from real output."""
