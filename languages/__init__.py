"""All that is particular to a language, in a folder for each."""
