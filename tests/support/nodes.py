"""Real Anvil and Ganache nodes on loopback: `with anvil() as node:`."""

import os
import signal
import subprocess
from datetime import datetime

import httpx

from aiascg.model.evm import address_of, keccak
from tests.support.services import ROOT, find_program, free_port, wait_for_port

KEYS = [keccak(f"test key {number}".encode()) for number in range(8)]
COINS = 10**30


class Node:
    """`keys` are funded. The node also has unlocked accounts of its own."""

    keys = KEYS

    def __init__(self, name, options, set_balance):
        folders = [*ROOT.glob(f"node_modules/@foundry-rs/{name}-*/bin"), ROOT / "node_modules/.bin"]
        self.program = find_program(name, folders, "run `npm install`")
        self.name, self.options, self.set_balance = name, options, set_balance
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        command = [self.program, "--host", "127.0.0.1", "--port", str(self.port), "--quiet", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0)
        self.client = httpx.Client(timeout=60, trust_env=False)
        try:
            wait_for_port(self.port, self.process)
            for key in self.keys:
                self.fund(address_of(key))
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception):
        self.client.close()
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def rpc(self, method, *params):
        answer = self.client.post(self.url, json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).json()
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def fund(self, address, amount=COINS):
        self.rpc(self.set_balance, address, hex(amount))

    def mine(self, blocks=1):
        for _ in range(blocks):
            self.rpc("evm_mine")

    def set_time(self, when):
        """The clock runs on from there."""
        seconds = int(when.timestamp()) if isinstance(when, datetime) else when
        if self.name == "anvil":
            self.rpc("evm_setNextBlockTimestamp", seconds)
        else:
            self.rpc("evm_setTime", seconds * 1000)
        self.mine()


def anvil(*options):
    """`anvil("--timestamp", "1800000000")` starts its clock there."""
    return Node("anvil", options, "anvil_setBalance")


def ganache(*options):
    return Node("ganache", options, "evm_setAccountBalance")
