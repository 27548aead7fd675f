"""Personal data, and who may get at it: retention, export and erasure, logins and keys."""
