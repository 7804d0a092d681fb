"""A scripted model on loopback that speaks the wire formats of OpenAI, Gemini and Anthropic.

    def test_something(model_server):                   # a fixture; it sets ASSAY_MODEL and the address
        model_server.script({"ids": ["p1"]}, "prose")   # replies in order; the last one repeats
        model_server.script(lambda call: {"ids": list(call.passages)[:1]})
        ...
        assert len(model_server.calls) == 1

A reply is a dict (sent as JSON text), a string, a Said, a Failure, a Stall, or a function of the Call.
`model_server.use("google", "VISION", "IMAGE")` picks another provider, or sets other labels.
"""

import base64
import json
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "test-key-0123456789"
MODEL_IDS = {
    "openai": "scripted",
    "ollama": "scripted",
    "google": "gemini-3.8-flash",
    "anthropic": "claude-sonnet-4-6",
}


@dataclass
class Said:
    """A reply with status 200."""

    text: str = ""
    ending: str = "complete"  # or "cut_off", "blocked"
    thought: str | None = None
    signature: bytes | None = None
    picture: bytes | None = None
    grounding: dict | None = None  # Gemini's groundingMetadata
    tokens: tuple[int, int] | None = (100, 20)


@dataclass
class Failure:
    """An error in the provider's envelope, or `body` as it is."""

    status: int
    message: str = "Something went wrong"
    code: str | None = None  # OpenAI's code and type, Gemini's reason or quota id
    retry_after: float | None = None
    body: bytes | None = None


@dataclass
class Stall:
    """No answer until the test ends; with `trickle`, a byte now and then."""

    trickle: bool = False


@dataclass
class Call:
    """A request that the server received."""

    path: str
    headers: dict
    body: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def wire(self):
        if ":generateContent" in self.path:
            return "google"
        return "anthropic" if "/messages" in self.path else "openai"

    @property
    def text(self):
        """The instructions and every message."""
        names = ("systemInstruction", "system", "contents", "messages", "prompt")
        return "\n".join(_texts([self.body.get(name) for name in names]))

    @property
    def passages(self):
        return dict(re.findall(r'<passage id="([^"]*)">(.*?)</passage>', self.text, re.DOTALL))

    @property
    def inputs(self):
        return dict(re.findall(r'<input name="([^"]*)">(.*?)</input>', self.text, re.DOTALL))

    def id_of(self, words):
        """The id of the first passage that holds these words."""
        return next(name for name, text in self.passages.items() if words in text)


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        yield from _texts([value.get(name) for name in ("text", "content", "parts")])


class ModelServer:
    """Answers from a script and keeps what it was sent."""

    def __init__(self, setenv):
        self.calls = []
        self.pages = {"/props": {"default_generation_settings": {"n_ctx": 32_768}}}  # answers to GET
        self.closing = threading.Event()
        self._replies = [""]
        self._lock = threading.Lock()
        self._setenv = setenv
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        # Every provider points here, so that no test can reach a real one.
        for name in ("ASSAY_MODEL_URL", "GOOGLE_GEMINI_BASE_URL", "ANTHROPIC_BASE_URL"):
            setenv(name, self.url)
        for name in ("OPENAI_API_KEY", "GEMINI_API_KEY", "ANTHROPIC_API_KEY"):
            setenv(name, KEY)
        self.use("openai")

    def use(self, provider, *labels, model=None):
        """Name this server's model for the text labels, or for the given ones."""
        self.name = f"{provider}:{model or MODEL_IDS[provider]}"
        for variable in [f"ASSAY_MODEL_{label}" for label in labels] or ["ASSAY_MODEL"]:
            self._setenv(variable, self.name)

    def script(self, *replies):
        self._replies = list(replies)

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def reply_to(self, call):
        with self._lock:
            self.calls.append(call)
            reply = self._replies.pop(0) if len(self._replies) > 1 else self._replies[0]
        reply = reply(call) if callable(reply) else reply
        reply = json.dumps(reply, ensure_ascii=False) if isinstance(reply, dict) else reply
        return Said(reply) if isinstance(reply, str) else reply


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        page = self.server.owner.pages.get(self.path)
        self._send(*((404, b"404 page not found") if page is None else (200, page)))

    def do_POST(self):
        data = self.rfile.read(int(self.headers["Content-Length"]))
        is_json = "json" in self.headers["Content-Type"]
        body = json.loads(data) if is_json else {"prompt": data.decode("latin-1")}
        call = Call(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        reply = self.server.owner.reply_to(call)
        try:
            if isinstance(reply, Stall):
                self._stall(reply)
            elif isinstance(reply, Failure):
                # Gemini states its delay in the body.
                delay = reply.retry_after if call.wire != "google" else None
                self._send(reply.status, reply.body or _error(call.wire, reply), delay)
            else:
                self._send(200, _WRITERS[call.wire](call, reply))
        except ConnectionError:
            pass  # the client gave up, as it should

    def _stall(self, stall):
        if stall.trickle:
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
        while not self.server.owner.closing.wait(0.05):
            self.wfile.write(b" " if stall.trickle else b"")

    def _send(self, status, body, retry_after=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if isinstance(body, bytes) else "application/json")
        self.send_header("Content-Length", str(len(data)))
        if retry_after is not None:
            self.send_header("Retry-After", f"{retry_after:g}")
        self.end_headers()
        self.wfile.write(data)


def _base64(data):
    return base64.b64encode(data).decode()


def _openai(call, said):
    if "/images/" in call.path:
        return {"created": 1, "data": [{"b64_json": _base64(said.picture)}] if said.picture else []}
    message = {"role": "assistant", "content": said.text}
    if said.thought:
        message["reasoning_content"] = said.thought
    ending = {"complete": "stop", "cut_off": "length", "blocked": "content_filter"}[said.ending]
    body = {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": call.body["model"]}
    body["choices"] = [{"index": 0, "message": message, "finish_reason": ending}]
    if said.tokens:
        names = ("prompt_tokens", "completion_tokens", "total_tokens")
        body["usage"] = dict(zip(names, (*said.tokens, sum(said.tokens)), strict=True))
    return body


def _google(call, said):
    body = {"modelVersion": re.search(r"models/([^:]+)", call.path)[1], "responseId": "1"}
    if said.tokens:
        names = ("promptTokenCount", "candidatesTokenCount", "totalTokenCount")
        body["usageMetadata"] = dict(zip(names, (*said.tokens, sum(said.tokens)), strict=True))
    if said.ending == "blocked":
        return body | {"promptFeedback": {"blockReason": "SAFETY"}}
    parts = [{"text": said.thought, "thought": True}] if said.thought else []
    if said.text:
        parts.append(
            {"text": said.text} | ({"thoughtSignature": _base64(said.signature)} if said.signature else {})
        )
    if said.picture:
        parts.append({"inlineData": {"mimeType": "image/png", "data": _base64(said.picture)}})
    candidate = {"finishReason": "STOP" if said.ending == "complete" else "MAX_TOKENS"}
    candidate["content"] = {"role": "model"} | ({"parts": parts} if parts else {})
    if said.grounding:
        candidate["groundingMetadata"] = said.grounding
    return body | {"candidates": [candidate]}


def _anthropic(call, said):
    content = [{"type": "text", "text": said.text}] if said.text else []
    if said.thought:
        content.insert(
            0, {"type": "thinking", "thinking": said.thought, "signature": _base64(said.signature or b"s")}
        )
    return {
        "id": "msg_1",
        "type": "message",
        "role": "assistant",
        "model": call.body["model"],
        "content": content,
        "stop_reason": {"complete": "end_turn", "cut_off": "max_tokens", "blocked": "refusal"}[said.ending],
        "usage": dict(zip(("input_tokens", "output_tokens"), said.tokens or (0, 0), strict=True)),
    }


_WRITERS = {"openai": _openai, "google": _google, "anthropic": _anthropic}
_GOOGLE_STATUSES = {
    400: "INVALID_ARGUMENT",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
}
_ANTHROPIC_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
}


def _error(wire, failure):
    if wire == "openai":
        return {
            "error": {"message": failure.message, "type": failure.code, "param": None, "code": failure.code}
        }
    if wire == "anthropic":
        kind = _ANTHROPIC_TYPES.get(failure.status, "api_error")
        return {"type": "error", "error": {"type": kind, "message": failure.message}}
    rpc, details = "type.googleapis.com/google.rpc.", []
    if failure.code and failure.status == 429:
        details.append({"@type": f"{rpc}QuotaFailure", "violations": [{"quotaId": failure.code}]})
    elif failure.code:
        details.append({"@type": f"{rpc}ErrorInfo", "reason": failure.code})
    if failure.retry_after is not None:
        details.append({"@type": f"{rpc}RetryInfo", "retryDelay": f"{failure.retry_after:g}s"})
    status = _GOOGLE_STATUSES.get(failure.status, "UNAVAILABLE")
    return {
        "error": {"code": failure.status, "message": failure.message, "status": status, "details": details}
    }
