"""One module for each page of the studio: its form and its views."""
