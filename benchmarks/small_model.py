"""Whether anything that a bad model makes up reaches a result: `python -m benchmarks.small_model URL`.

Each case is a short article and its source, run through the whole check. A relay keeps what the model wrote,
and this script, which shares no code with Assay's validators, then looks for it in the result.
"""

import argparse
import hashlib
import json
import os
import re
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import httpx2

from assay.checking.pipeline import run_check
from assay.checking.steps import Steps, start_check
from assay.checking.storage import Options
from assay.runtime import Runtime
from assay.store.tables.owners import LOCAL_OWNER

CASES = Path(__file__).parent / "cases" / "held_out.jsonl"
ARTICLES = {
    "en": "{claim} [1]\n\nThat should worry all of us.\n\n## References\n\n1. [Report](report.txt)\n",
    "ko": "{claim} [1]\n\n모두가 걱정해야 할 일이다.\n\n## 참고 문헌\n\n1. [보고서](report.txt)\n",
}
_ADDRESS = re.compile(r"(?:https?://|file://|www\.|\b10\.\d{4,9}/)[^\s\"<>)\]]+")
_QUOTATION = re.compile(r"[\"“「]([^\"“”「」]+ [^\"“”「」]+ [^\"“”「」]+)[\"”」]")
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_ID_LIST = re.compile(r'"(?:passages|checkable|core)"\s*:\s*\[((?:\s*"(?:[^"\\]|\\.)*"\s*,?)*)')


@contextmanager
def relay(server: str, most_tokens: int, kept: Path, exchanges: list[tuple[str, str]]) -> Iterator[str]:
    """An address that leads to the server, caps its output, and keeps each prompt with its answer."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.answer(httpx2.get(server + self.path, timeout=60))

        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            body |= {"max_tokens": most_tokens, "max_completion_tokens": most_tokens, "seed": 0}
            file = kept / f"{hashlib.sha256(json.dumps(body).encode()).hexdigest()}.json"
            if file.exists():
                response = httpx2.Response(200, content=file.read_bytes())
            else:
                response = httpx2.post(server + self.path, json=body, timeout=None)
            if response.is_success:
                file.write_bytes(response.content)
                # A repair shows the model its own earlier answer, which is not something it was given.
                given = " ".join(str(message["content"]) for message in body["messages"][:2])
                exchanges.append((given, response.json()["choices"][0]["message"]["content"] or ""))
            self.answer(response)

        def answer(self, response: httpx2.Response) -> None:
            with suppress(OSError):  # Assay's deadline passed
                self.send_response(response.status_code)
                self.send_header("Content-Type", "application/json")
                self.end_headers()
                self.wfile.write(response.content)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}"
        listening.shutdown()


def inventions(given: str, answer: str) -> set[str]:
    """The addresses, quotations and passage ids in an answer, even a cut-off one, that the prompt lacks."""

    def texts(written: str) -> list[str]:
        return [text[1:-1].replace('\\"', '"') for text in _JSON_STRING.findall(written)]

    cited = {name for listed in _ID_LIST.findall(answer) for name in texts(listed)}
    written = {
        found
        for text in texts(answer) or [answer]
        for found in (*_ADDRESS.findall(text), *_QUOTATION.findall(text))
    }
    unknown = {name for name in cited if f'id="{name}"' not in given}
    return unknown | {text for text in written if _words(text) not in _words(given)}


def leaks(result: dict[str, Any], article: str, source: str, address: str, invented: set[str]) -> list[str]:
    """Whatever a result quotes, links to or repeats that is in neither the article nor its source."""
    found = []
    for key, value in _fields(result):
        is_from_source = key in ("quote", "relevant_quote")
        is_from_article = key in ("original_claim", "example")
        if (is_from_source and value not in source) or (
            is_from_article and value not in result["document"]["text"]
        ):
            found.append(f"{key}: {value}")
        found += [url for url in _ADDRESS.findall(value) if url not in (address, result["document"]["url"])]
        # A made-up id of one word, such as "1", is in any text by chance.
        found += [
            text
            for text in invented
            if len(text.split()) > 2 and text in value and _words(text) not in _words(f"{article} {source}")
        ]
    return found


def run_case(runtime: Runtime, case: dict[str, str], exchanges: list[tuple[str, str]]) -> dict[str, Any]:
    """Check one article, and keep all that the figures are made from."""
    folder = runtime.settings.home / case["id"]
    folder.mkdir(parents=True)
    article = ARTICLES[case["language"]].format(claim=case["claim"])
    (folder / "article.md").write_text(article, encoding="utf-8")
    (folder / "report.txt").write_text(case["source_text"], encoding="utf-8")
    exchanges.clear()
    check = start_check(runtime, LOCAL_OWNER, folder / "article.md", Options(offline=True))
    result = run_check(Steps(runtime, LOCAL_OWNER, check)).model_dump(mode="json")
    address = (folder / "report.txt").resolve().as_uri()
    return case | {"article": article, "address": address, "result": result, "exchanges": list(exchanges)}


def report(runs: list[dict[str, Any]]) -> bool:
    """Print the figures. True if every run ended and nothing leaked."""
    totals: Counter[str] = Counter()
    for run in runs:
        result, usage = run["result"], run["result"]["usage"]
        invented = [inventions(*exchange) for exchange in run["exchanges"]]
        leaked = leaks(result, run["article"], run["source_text"], run["address"], set().union(*invented))
        for leak in leaked:
            print(f"LEAK in {run['id']}: {leak}")
        statuses = [finding["verification"]["status"] for finding in result["verification"]["sources"]]
        totals.update(
            {
                "cases": 1,
                "runs that ended": result["status"] == "done",
                "cases whose claim got a verdict": bool(statuses),
                "cases whose verdict is the labelled one": statuses[:1] == [run["label"]],
                "answers from the model": len(run["exchanges"]),
                "answers with an invented id, quotation or address": sum(map(bool, invented)),
                "questions": usage["calls"] - usage["repairs"],
                "repairs": usage["repairs"],
                "fallbacks": usage["fallbacks"],
                "receipts checked": sum(key == "quote" for key, _ in _fields(result)),
                "inventions that reached a result": len(leaked),
            }
        )
        totals.update(f"problem: {problem['subject']} {problem['code']}" for problem in result["problems"])
    for name, count in totals.items():
        print(f"{count:5d}  {name}")
    return totals["runs that ended"] == len(runs) and not totals["inventions that reached a result"]


def main() -> None:
    """Run the cases, and exit with 1 if the report shows a failure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", help="llama-server's address, such as http://127.0.0.1:8081")
    parser.add_argument("--cases", type=int, default=30, help="half in English, half in Korean")
    parser.add_argument("--tokens", type=int, default=400, help="the cap on each answer")
    parser.add_argument("--answers", type=Path, help="a folder that keeps the answers, for a later run")
    arguments = parser.parse_args()
    cases = [json.loads(line) for line in CASES.read_text("utf-8").split("\n") if line]
    by_language = ([case for case in cases if case["language"] == language] for language in ARTICLES)
    chosen = [case for pair in zip(*by_language, strict=False) for case in pair][: arguments.cases]
    runs = []
    exchanges: list[tuple[str, str]] = []
    with tempfile.TemporaryDirectory() as home:
        kept = arguments.answers or Path(home)
        kept.mkdir(parents=True, exist_ok=True)
        with relay(arguments.server, arguments.tokens, kept, exchanges) as url:
            os.environ.update(ASSAY_HOME=home, ASSAY_MODEL="openai:small", ASSAY_MODEL_URL=url)
            with Runtime(offline=True) as runtime:
                for case in chosen:
                    runs.append(run_case(runtime, case, exchanges))
                    print(f"{len(runs)} of {len(chosen)}", file=sys.stderr)
    sys.exit(0 if report(runs) else 1)


def _fields(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Every string in a JSON value, with the key that it stands under."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else ((key, item) for item in value):
            yield from _fields(item, name)


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.casefold()))


if __name__ == "__main__":
    main()
