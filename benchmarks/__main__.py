"""Run every benchmark, or those named: `make bench ONLY="turns flows"`. Each is a script that prints figures."""

import pkgutil
import subprocess
import sys

import benchmarks

for name in sys.argv[1:] or [
    module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name[0] != "_"
]:
    print(f"\n== {name}", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
