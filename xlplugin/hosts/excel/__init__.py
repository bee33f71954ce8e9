"""Excel, through xlwings. Only `udfs` imports xlwings itself."""
