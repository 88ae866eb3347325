"""Runs scim2-tester against SCIM_URL with SCIM_TOKEN, and prints its results as JSON."""

import json
import os
import sys

try:
    from httpx import Client
    from scim2_client.engines.httpx import SyncSCIMClient
    from scim2_tester import check_server
except ImportError as error:
    sys.exit(
        f"{error}. Run: pip install -r test/scim/conformance/requirements.txt "
        "in a virtual environment, and set PYTHON to its python."
    )

http = Client(
    base_url=os.environ["SCIM_URL"],
    headers={"Authorization": f"Bearer {os.environ['SCIM_TOKEN']}"},
    timeout=60,
    # The server is on loopback, so no proxy applies.
    trust_env=False,
)
results = check_server(SyncSCIMClient(http))
json.dump(
    [{"status": it.status.name, "check": it.title, "reason": it.reason} for it in results],
    sys.stdout,
)
