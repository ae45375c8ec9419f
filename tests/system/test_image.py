"""Builds the Dockerfile with buildah and runs the image. It needs root, but no container engine.

So that no image has to be pulled, an empty image with this machine's /usr and Rust mounted in it
stands in for the builder image.
"""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, fetch, free_port


def output_of(*command):
    return subprocess.check_output(command, text=True, cwd=ROOT).strip()


@pytest.fixture
def buildah(tmp_path):
    store = "--root", tmp_path / "store", "--runroot", tmp_path / "run", "--storage-driver", "vfs"
    yield lambda *words: output_of("buildah", *store, *words)
    output_of("buildah", *store, "rm", "--all")
    output_of("buildah", *store, "rmi", "--all", "--force")


def build(buildah):
    builder = buildah("from", "scratch")
    root = Path(buildah("mount", builder))
    (root / "tmp").mkdir()
    for name in "bin", "lib", "lib64":
        (root / name).symlink_to(f"usr/{name}")
    variables = "PATH=/rust/bin:/usr/bin", "CARGO_HOME=/cargo", "CARGO_NET_OFFLINE=true"
    buildah("config", *(f"--env={variable}" for variable in variables), builder)
    buildah("commit", builder, "localhost/builder")

    output_of("cargo", "fetch", "--locked")
    rust = output_of("rustc", "--print", "sysroot")
    cargo = os.environ.get("CARGO_HOME", Path.home() / ".cargo")
    mounts = "/usr:/usr:ro", "/etc/alternatives:/etc/alternatives:ro", f"{rust}:/rust:ro"
    options = "--isolation=chroot", "--format=docker", "--pull-never", "--from=localhost/builder"
    volumes = (f"--volume={mount}" for mount in (*mounts, f"{cargo}:/cargo"))
    buildah("build", *options, *volumes, "--tag=localhost/crossrun", ".")


def test_the_image_is_small_and_serves_as_pid_1_on_a_read_only_root(buildah, start):
    build(buildah)
    config = json.loads(buildah("inspect", "--type=image", "crossrun"))["Docker"]["config"]
    root = Path(buildah("mount", buildah("from", "--pull-never", "localhost/crossrun")))
    assert sum(file.stat().st_size for file in root.rglob("*")) <= 25_000_000
    assert config["User"] == "65532:65532"

    port = free_port()
    assert "CROSSRUN_LISTEN=0.0.0.0" in config["Env"]
    variables = {"CROSSRUN_LISTEN": "127.0.0.1", "PORT": str(port)}
    script = f'mount --bind -o ro "$0" "$0" && exec chroot --userspec={config["User"]} "$0" "$@"'
    inside = "unshare", "--mount", "--pid", "--kill-child", "sh", "-c", script, root
    container = start(port, *inside, *config["Entrypoint"], **variables)
    assert json.loads(fetch(port, "/battleship", b'{"grid": ["*#*"]}'))["count"] == 2
    assert fetch(port, "/kakuro", b"1 2\nXXX\\007 .......\n") == "_ 7\n"
    assert "<html" in fetch(port, "/docs")
    kind, *healthcheck = config["Healthcheck"]["Test"]
    assert kind == "CMD"
    subprocess.run([*inside, *healthcheck], env=os.environ | variables, check=True)

    os.kill(int(output_of("pgrep", "--parent", str(container.pid))), signal.SIGTERM)
    assert container.wait(30) == 0
