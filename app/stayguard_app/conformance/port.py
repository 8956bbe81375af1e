"""A program that speaks the rule lines, and that may hang, crash, flood or print rubbish."""

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from threading import Thread
from typing import IO, Final, NoReturn

from ..files import bad_input
from .compare import Answer, shown

MAX_ANSWER_BYTES: Final = 16 * 1024 * 1024
_KEPT_OF_STDERR: Final = 600
_SECONDS_TO_END: Final = 1


class PortFault(Exception):
    """The port gave no answer. It has been ended, and the next request starts it again."""


class PortHung(PortFault):
    """The one fault that costs time."""


class Port:
    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: _Process | None = None
        self._requests = 0
        self.has_answered = False
        self.faults_in_a_row = self.hangs_in_a_row = 0

    def ask(self, rule: str, arguments: object) -> Answer:
        self._requests += 1
        request = {"id": self._requests, "rule": rule, "input": arguments}
        return self.send(json.dumps(request).encode("ascii"), self._requests)

    def send(self, line: bytes, request_id: int | None = None) -> Answer:
        process = self._process = self._process or _Process(self._command)
        try:
            answer = _read_answer(process.exchange(line + b"\n", self._timeout), request_id)
        except PortFault as fault:
            self.close(patiently=False)
            self.faults_in_a_row += 1
            self.hangs_in_a_row += isinstance(fault, PortHung)
            if complaint := process.stderr.decode(errors="replace").strip():
                fault.args += (f"its standard error ends: {shown(complaint, _KEPT_OF_STDERR)}",)
            raise
        self.has_answered = True
        self.faults_in_a_row = self.hangs_in_a_row = 0
        return answer

    def close(self, *, patiently: bool) -> None:
        process, self._process = self._process, None
        if process:
            process.end(patiently=patiently)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


def _read_answer(line: bytes, request_id: int | None) -> Answer:
    try:
        answer = json.loads(line.decode("utf-8-sig"), parse_constant=_refuse_constant)
        shown(answer)  # Whatever nests too deeply to be shown is refused here.
    except (ValueError, RecursionError):
        printed = shown(line[:1000].decode(errors="replace").rstrip("\r\n"))
        raise PortFault(
            f"the port printed {printed}, which is not JSON in UTF-8; logs go to standard error"
        ) from None
    if not isinstance(answer, dict) or ("output" in answer) == ("error" in answer):
        raise PortFault(f"an answer has either `output` or `error`; got {shown(answer)}")
    error = answer.get("error", {"code": ""})
    if not isinstance(error, dict) or not isinstance(error.get("code"), str):
        raise PortFault(f"an error is an object with a `code`; got {shown(error)}")
    if request_id is not None and answer.get("id", request_id) != request_id:
        raise PortFault(
            f"request {request_id} was answered with the id {shown(answer['id'])}; "
            "print exactly one line for each request"
        )
    return answer


class _Process:
    """One run of the port, in a process group of its own. Threads do whatever may block."""

    def __init__(self, command: Sequence[str]) -> None:
        try:
            self._child = subprocess.Popen(
                [shutil.which(command[0]) or command[0], *command[1:]],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise bad_input(
                f"cannot start {shown(command[0])}: {error.strerror}; give the program and its "
                "arguments as separate words, as in: stayguard conformance -- node port.mjs"
            ) from None
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._requests, self._answers = self._child.stdin, self._child.stdout
        self.stderr = b""
        self._listener = Thread(target=self._listen, args=(self._child.stderr,), daemon=True)
        self._listener.start()
        self._talker: Thread | None = None

    def _listen(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := os.read(stream.fileno(), 1 << 16):
                self.stderr = (self.stderr + chunk)[-_KEPT_OF_STDERR:]

    def exchange(self, request: bytes, timeout: float) -> bytes:
        lines: list[bytes] = []

        def talk() -> None:
            with suppress(OSError):  # It may have printed something before it ended.
                self._requests.write(request)
                self._requests.flush()
            lines.append(self._answers.readline(MAX_ANSWER_BYTES + 1))

        self._talker = Thread(target=talk, daemon=True)
        self._talker.start()
        self._talker.join(timeout)
        if not lines:
            raise PortHung(
                f"no answer within {timeout:g} s; end each answer with a line feed and flush it, "
                "or raise --timeout"
            )
        if len(lines[0]) > MAX_ANSWER_BYTES:
            raise PortFault(f"the port printed a line of over {MAX_ANSWER_BYTES:,} bytes")
        if not lines[0]:
            raise PortFault(f"the port {self._fate()} without answering")
        return lines[0]

    def _fate(self) -> str:
        try:
            status = self._child.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            return "closed its output"
        return f"died of signal {-status}" if status < 0 else f"exited with status {status}"

    def end(self, *, patiently: bool) -> None:
        try:
            if patiently:
                with suppress(OSError, subprocess.TimeoutExpired):
                    self._requests.close()
                    self._child.wait(_SECONDS_TO_END)
        finally:
            self._kill_with_children()
        self._child.wait()
        self._listener.join(_SECONDS_TO_END)
        if self._talker:
            self._talker.join(_SECONDS_TO_END)
        # A child that left the group may still hold the pipes, and closing would wait for it.
        if not (self._talker and self._talker.is_alive()):
            self._answers.close()
            with suppress(OSError):
                self._requests.close()

    def _kill_with_children(self) -> None:
        if sys.platform == "win32":
            command = ["taskkill", "/F", "/T", "/PID", str(self._child.pid)]
            subprocess.run(command, capture_output=True, check=False)
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._child.pid, signal.SIGKILL)
        self._child.kill()
