"""crossrun as its users meet it: a server on loopback, and a command."""

import json
import re
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from puzzles import require


@dataclass
class Reply:
    status: int
    head: str
    body: bytes
    wall_ms: float

    @cached_property
    def json(self) -> Any:
        require(self.status == 200, f"status 200, not {self.status} {self.body[:300]!r}")
        return json.loads(self.body)

    @property
    def solve_ms(self) -> float:
        return float(self.json["timing"]["solve_ms"])

    @property
    def server_timing(self) -> dict[str, float]:
        return {name: float(ms) for name, ms in re.findall(r"(\w+);dur=([\d.]+)", self.head)}


@dataclass
class Server:
    pid: int
    port: int

    def post_each(self, target: str, bodies: list[bytes]) -> list[Reply]:
        """One request after another on one connection. An empty body makes it a GET.

        http.client would take longer over a small request than the server does.
        """
        replies = []
        with (
            socket.create_connection(("127.0.0.1", self.port)) as link,
            link.makefile("rb") as back,
        ):
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for body in bodies:
                line = f"{'POST' if body else 'GET'} {target} HTTP/1.1"
                head = f"{line}\r\nhost: bench\r\ncontent-length: {len(body)}\r\n\r\n"
                request = head.encode() + body
                start = time.perf_counter()
                link.sendall(request)
                head = b"".join(
                    iter(lambda: back.readline().rstrip(b"\r\n") + b"\n", b"\n")
                ).decode()
                answer = back.read(int(head.partition("content-length:")[2].split()[0]))
                wall_ms = (time.perf_counter() - start) * 1e3
                replies.append(Reply(int(head.split()[1]), head, answer, wall_ms))
        return replies

    def post(self, target: str, body: bytes) -> Reply:
        return self.post_each(target, [body])[0]

    def peak_bytes(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) * 1024


@contextmanager
def serving(binary: Path, *flags: str) -> Iterator[Server]:
    """A fresh server, with default settings but for `flags`."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [str(binary), "serve", "--listen", f"127.0.0.1:{port}", *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while True:
                require(process.poll() is None, f"{binary} starts")
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.01)
            yield Server(process.pid, port)
        finally:
            process.kill()


def output_of(*command: object) -> str:
    return subprocess.check_output([str(word) for word in command], text=True).strip()


def built(kind: str, name: str) -> Path:
    """Builds one of the crate's executables for release."""
    manifest = Path(__file__).parent.parent / "Cargo.toml"
    cargo = "cargo", "build", "--release", "--message-format=json-render-diagnostics"
    messages = output_of(*cargo, "--manifest-path", manifest, kind, name).splitlines()
    return Path(next(filter(None, (json.loads(line).get("executable") for line in messages))))
