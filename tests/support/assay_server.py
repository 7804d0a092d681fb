"""A real `assay serve` or `assay worker`, in a process of its own, on loopback."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

import httpx2

PATIENCE = 180  # seconds; only ever spent when something is wrong


def wait_until(condition, what="the condition"):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@dataclass(frozen=True)
class Event:
    id: int
    name: str
    data: dict


def read_events(client, path, **options):
    """A route's server-sent events, as they come."""
    with client.stream("GET", path, **options) as response:
        assert response.status_code == 200, response.read()
        fields = {}
        for line in response.iter_lines():
            if line:
                name, _, value = line.partition(": ")
                fields[name] = value
            elif "data" in fields:
                yield Event(int(fields["id"]), fields["event"], json.loads(fields["data"]))
                fields = {}


class Process:
    """An `assay` command that prints one line when it is ready. `environment` adds to the current one."""

    def __init__(self, *arguments, environment=None):
        self.arguments = list(arguments)
        self.environment = {**os.environ, **{name: str(value) for name, value in (environment or {}).items()}}
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - closed by `close`
        self.start()

    def start(self):
        command = [sys.executable, "-m", "assay", *self.arguments]
        self.process = subprocess.Popen(
            command, env=self.environment, stdout=subprocess.PIPE, stderr=self._log
        )
        with self.process.stdout as output:
            self.greeting = output.readline().decode()
        assert self.greeting, self.log

    @property
    def log(self):
        """All that it has written to standard error."""
        return os.pread(self._log.fileno(), 2**24, 0).decode()

    def kill(self):
        """As `kill -9` does. `start` brings it back."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Ask it to end, and return its exit status."""
        self.process.terminate()
        return self.process.wait(PATIENCE)

    def close(self):
        self.kill()
        self._log.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()


class AssayServer(Process):
    """`url` is its root, and `api` a client for paths under /api/v1. A restart keeps the port."""

    def __init__(self, *options, environment=None):
        super().__init__("serve", *options, "--port", "0", environment=environment)
        self.url, self.arguments[-1] = re.search(r"http://\S+:(\d+)", self.greeting).group(0, 1)
        self._clients = []
        self.api = self.client()

    def client(self, **options):
        """Another client, with cookies and headers of its own."""
        client = httpx2.Client(base_url=f"{self.url}/api/v1", timeout=PATIENCE, trust_env=False, **options)
        self._clients.append(client)
        return client

    def restart(self):
        self.kill()
        self.start()

    def close(self):
        for client in self._clients:
            client.close()
        super().close()
