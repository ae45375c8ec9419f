"""Checks with outside tools. CROSSRUN names the binary; by default it is the debug build."""

import os
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("CROSSRUN", ROOT / "target/debug/crossrun")).resolve()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def fetch(port, path, body=None):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"http://127.0.0.1:{port}{path}", body, timeout=30) as reply:
        return reply.read().decode()


@pytest.fixture
def start():
    """Starts a command and waits until its port is ready. All are killed after the test."""
    processes = []

    def start(port, *command, **variables):
        processes.append(subprocess.Popen(command, env=os.environ | variables))
        for _ in range(500):
            try:
                fetch(port, "/readyz")
                return processes[-1]
            except OSError:
                time.sleep(0.02)
        pytest.fail(f"{command} did not start")

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def url(start):
    port = free_port()
    start(port, BINARY, "--listen", f"127.0.0.1:{port}", "--log-level", "error")
    return f"http://127.0.0.1:{port}"
