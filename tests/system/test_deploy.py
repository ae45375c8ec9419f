"""The files in deploy/, and the metrics as Prometheus reads them."""

import json
import socket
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


def test_promtool_accepts_the_metrics(start):
    port = free_port()
    start(port, BINARY, "--listen", f"127.0.0.1:{port}")
    fetch(port, "/battleship", b'{"grid": ["*#*"]}')
    metrics = fetch(port, "/metrics")
    subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, check=True)


def start_proxy(start, *ports):
    front = free_port()
    names = "PROXY_LISTEN", "REPLICA_1", "REPLICA_2"
    addresses = {name: f"127.0.0.1:{at}" for name, at in zip(names, [front, *ports], strict=True)}
    start(front, "haproxy", "-db", "-f", DEPLOY / "haproxy.cfg", **addresses)
    return front


def await_metrics(port, words):
    deadline = time.monotonic() + 20
    while words not in fetch(port, "/metrics"):
        assert time.monotonic() < deadline, f"the metrics never show {words}"
        time.sleep(0.05)


def test_work_stops_when_a_client_of_the_proxy_leaves(start):
    port = free_port()
    start(port, BINARY, "--listen", f"127.0.0.1:{port}")
    endless = "format=text&count=5000&rows=40&cols=40&level=expert&timeout_ms=50000"
    with socket.create_connection(("127.0.0.1", start_proxy(start, port, port))) as client:
        client.sendall(f"GET /kakuro/generate?{endless} HTTP/1.1\r\nHost: test\r\n\r\n".encode())
        await_metrics(port, 'running{lane="long"} 1')
    await_metrics(port, 'running{lane="long"} 0')


def test_no_request_is_lost_while_replicas_restart_in_turn(start):
    ports, done = [free_port(), free_port()], threading.Event()

    def replica(port):
        return start(port, BINARY, "--listen", f"127.0.0.1:{port}")

    replicas = [replica(port) for port in ports]
    front = start_proxy(start, *ports)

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
                await_metrics(port, 'route="/battleship"')
        finally:
            done.set()
    assert all(client.result() > 0 for client in clients)
