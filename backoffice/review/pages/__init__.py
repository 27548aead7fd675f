"""The pages under /admin/releases/, one module each."""
