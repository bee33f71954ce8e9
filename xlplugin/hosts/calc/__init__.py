"""LibreOffice Calc: the add-in that runs inside it, and its builder and installer."""
