"""Coursework: laying out workbooks, and grading what students hand in."""
