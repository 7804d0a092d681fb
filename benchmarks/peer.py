"""The entailment model through `transformers` in float32, as a process that benchmarks.speed talks to.

Each line in is a list of pairs; each line out has their probabilities and the seconds that they took.
"""

import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer


def main(name: str, threads: int) -> None:
    """Answer until the input ends."""
    torch.set_num_threads(threads)
    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModelForSequenceClassification.from_pretrained(name, dtype=torch.float32).eval()
    for line in sys.stdin:
        rows, wall, cpu = [], time.perf_counter(), time.process_time()
        for pair in json.loads(line):
            inputs = tokenizer(*pair, truncation="only_first", max_length=512, return_tensors="pt")
            with torch.inference_mode():
                rows.append(model(**inputs).logits.softmax(-1)[0].tolist())
        print(json.dumps([rows, time.perf_counter() - wall, time.process_time() - cpu]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
