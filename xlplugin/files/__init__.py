"""Files: reading logs, writing the template, recalculating workbooks, and the report."""
