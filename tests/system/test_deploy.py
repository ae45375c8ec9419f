"""The files in deploy/."""

import json
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import kubernetes_validate
import yaml
from conftest import BINARY, ROOT, fetch, free_port

DEPLOY = ROOT / "deploy"


def test_the_manifests_fit_the_schemas_of_kubernetes():
    manifests = list(yaml.safe_load_all((DEPLOY / "kubernetes.yaml").read_text()))
    assert len(manifests) == 4
    for manifest in manifests:
        kubernetes_validate.validate(manifest, "1.33", strict=True)


def test_compose_reads_its_file():
    command = ["docker-compose", "--file", DEPLOY / "compose.yaml", "config", "--services"]
    services = subprocess.check_output(command, text=True).split()
    assert sorted(services) == ["proxy", "replica-1", "replica-2"]


def test_no_request_is_lost_while_replicas_restart_in_turn(start):
    ports, done = [free_port(), free_port()], threading.Event()

    def replica(port):
        return start(port, BINARY, "--listen", f"127.0.0.1:{port}")

    replicas = [replica(port) for port in ports]
    front = free_port()
    names = "PROXY_LISTEN", "REPLICA_1", "REPLICA_2"
    addresses = {name: f"127.0.0.1:{at}" for name, at in zip(names, [front, *ports], strict=True)}
    start(front, "haproxy", "-db", "-f", DEPLOY / "haproxy.cfg", **addresses)

    def ask(side):
        connection, answered = HTTPConnection("127.0.0.1", front, timeout=30), 0
        body = json.dumps({"grid": ["*" * side] * side})
        while not done.wait(0.002):
            connection.request("POST", "/battleship", body)
            reply = connection.getresponse()
            assert (reply.status, json.load(reply)["count"]) == (200, side)
            answered += 1
        return answered

    # The larger bodies do not fit HAProxy's buffer, so it could not send them a second time.
    sides = [4, 4, 50, 50, 300, 300, 1000]
    with ThreadPoolExecutor(len(sides)) as pool:
        clients = [pool.submit(ask, side) for side in sides]
        try:
            for process, port in zip(replicas, ports, strict=True):
                process.terminate()
                assert process.wait(30) == 0
                replica(port)
                deadline = time.monotonic() + 30
                while 'route="/battleship"' not in fetch(port, "/metrics"):
                    assert time.monotonic() < deadline, "the new replica gets no requests"
                    time.sleep(0.05)
        finally:
            done.set()
    assert all(client.result() > 0 for client in clients)
