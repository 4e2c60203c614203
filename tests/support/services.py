"""Real Kubo and PostgreSQL servers on loopback, which a test may stop and start again."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port, process, seconds=90):
    deadline = time.monotonic() + seconds
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError(f"{process.args[0]} did not start")


def find_program(name, folders, remedy):
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is missing: {remedy}")


class Service:
    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)


class Kubo(Service):
    def __init__(self):
        self.program = find_program("ipfs", [ROOT / ".tools/kubo/bin"], "install Kubo, or run `make kubo`")
        self.folder, self.port = tempfile.mkdtemp(prefix="kubo-"), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = os.environ | {"IPFS_PATH": self.folder, "IPFS_TELEMETRY": "off"}
        self.run("init", "--profile=test")
        self.run("config", "Addresses.API", f"/ip4/127.0.0.1/tcp/{self.port}")
        self.run("config", "Routing.Type", "none")

    def run(self, *args, input=None):
        command = [self.program, *map(str, args)]
        return subprocess.run(command, env=self.env, input=input, capture_output=True, check=True).stdout

    def start(self):
        command = [self.program, "daemon", "--offline"]
        self.process = subprocess.Popen(command, env=self.env, stdout=subprocess.DEVNULL)
        wait_for_port(self.port, self.process)

    def stop(self):
        self.process.terminate()
        self.process.wait()


class Postgres(Service):
    def __init__(self):
        folders = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.program = find_program("pg_ctl", folders, "install PostgreSQL (on Debian, the package postgresql)")
        self.folder, self.port = tempfile.mkdtemp(prefix="postgres-"), free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("initdb", "-o", "--auth=trust --username=postgres --encoding=UTF8 --locale=C --no-sync")

    def _control(self, *args):
        command = [self.program, "-D", f"{self.folder}/data", *args]
        subprocess.run(command, user=self.user, cwd=self.folder, stdout=subprocess.DEVNULL, check=True)

    def start(self):
        self._control("start", "-w", "-l", f"{self.folder}/log", "-o", f"-h 127.0.0.1 -p {self.port} -k {self.folder}")

    def stop(self):
        if Path(self.folder, "data/postmaster.pid").exists():
            self._control("stop", "-m", "immediate")

    def new_database(self):
        """The URL of an empty database."""
        import psycopg

        server, name = f"postgresql://postgres@127.0.0.1:{self.port}", f"test_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"
