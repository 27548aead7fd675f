"""Schemathesis drives every published endpoint of a real server from its OpenAPI schema."""

import subprocess
import sys
from pathlib import Path

from tests.support.server import Server
from tests.support.shop import PRODUCTS, order

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


def test_no_request_gets_a_500_or_an_answer_outside_the_schema(tmp_path):
    secrets = {f"SHOPCLERK_{shop}_WEBHOOK_SECRET": "secret" for shop in ("SHOPIFY", "WOOCOMMERCE")}
    with Server(**secrets) as server:
        server.load(products=PRODUCTS, own=[order("0"), order("1", "delivered")]).start()
        server.manage("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/api/schema",
            "--checks",
            CHECKS,
        ]
        command += ["--header", f"Authorization: Bearer {server.key}", "--seed=1", "--max-examples=15"]
        command += ["--phases=coverage,fuzzing", "--suppress-health-check=all", "--request-timeout=60"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout[-6000:]
        print(done.stdout[-1500:])
