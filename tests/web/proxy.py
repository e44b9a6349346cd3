"""With GAMEKIT_TEST_HTTPS=1, nginx stands on loopback in front of each server, as in the manual."""

import contextlib
import os
import re
import socket
import subprocess
import tempfile
import time
from pathlib import Path

IS_WANTED = bool(os.environ.get("GAMEKIT_TEST_HTTPS"))
MANUAL = Path(__file__).parents[2] / "docs" / "table.md"
CERTIFY = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out cert"
CONFIG = """
daemon off; master_process off; pid pid; events {{}}
http {{
  access_log off; client_body_temp_path body; proxy_temp_path proxy;
  server {{
    listen 127.0.0.1:{port} ssl; ssl_certificate cert; ssl_certificate_key key;
    {location}
  }}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextlib.contextmanager
def proxying(port, url):
    (location,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    config = CONFIG.format(port=port, location=location.replace("http://127.0.0.1:8000", url))
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(CERTIFY.split(), cwd=folder, check=True, capture_output=True)
        Path(folder, "nginx.conf").write_text(config, encoding="utf-8")
        with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                while not Path(folder, "pid").exists():
                    assert nginx.poll() is None, "nginx did not start"
                    time.sleep(0.02)
                yield
            finally:
                nginx.terminate()
