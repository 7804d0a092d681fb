"""Tiny random models, in the files that the real ones are published in. The same on every machine."""

import json
import string

import numpy as np
from safetensors.numpy import save_file

WIDTH, INNER, DEPTH, POSITIONS, BUCKETS = 32, 64, 3, 64, 8
THREE_LABELS = ("entailment", "neutral", "contradiction")
CLASSIFIERS = {
    "three": THREE_LABELS,
    "reordered": ("CONTRADICTION", "ENTAILMENT", "NEUTRAL"),
    "two": ("not_entailment", "entailment"),
}
POOLINGS = ("mean_tokens", "cls_token")
PAIRS = [
    ("the cat sat", "a cat"),
    ("a", "b"),
    ("the quick brown fox jumps over the dog", "it is quick"),  # reaches the logarithmic positions
]

_SPECIAL = ["[PAD]", "[CLS]", "[SEP]", "[UNK]"]
_PIECES = [*_SPECIAL, "▁", "▁the", "▁cat", "at", *string.ascii_lowercase]
_CONFIG = {
    "vocab_size": len(_PIECES),
    "hidden_size": WIDTH,
    "intermediate_size": INNER,
    "num_hidden_layers": DEPTH,
    "num_attention_heads": 4,
    "max_position_embeddings": POSITIONS,
    "hidden_act": "gelu",
}


def classifier(folder, labels=THREE_LABELS, seed=0, dtype=np.float32, **changes):
    config = {
        "model_type": "deberta-v2",
        "relative_attention": True,
        "position_buckets": BUCKETS,
        "max_relative_positions": -1,
        "pos_att_type": ["p2c", "c2p"],
        "share_att_key": True,
        "position_biased_input": False,
        "norm_rel_ebd": "layer_norm",
        "type_vocab_size": 0,
        "pooler_hidden_size": WIDTH,
        "id2label": dict(enumerate(labels)),
    }
    shapes = _encoder_shapes("_proj") | _norm("encoder.LayerNorm")
    shapes["encoder.rel_embeddings.weight"] = (2 * BUCKETS, WIDTH)
    shapes = {f"deberta.{name}": shape for name, shape in shapes.items()}
    shapes |= _dense("pooler.dense") | _dense("classifier", len(labels))
    return _save(folder, config | changes, shapes, seed, dtype)


def embedder(folder, pooling="mean_tokens"):
    shapes = _encoder_shapes("") | _dense("pooler.dense")
    shapes["embeddings.position_embeddings.weight"] = (POSITIONS, WIDTH)
    shapes["embeddings.token_type_embeddings.weight"] = (2, WIDTH)
    _save(folder, {"model_type": "bert"}, shapes, 0, np.float32)
    modules = [{"type": f"sentence_transformers.models.{name}"} for name in ("Transformer", "Pooling")]
    _write(folder / "modules.json", modules)
    _write(folder / "sentence_bert_config.json", {"max_seq_length": POSITIONS})
    _write(folder / "1_Pooling/config.json", {f"pooling_mode_{pooling}": True})
    return folder


def _dense(name, outputs=WIDTH, inputs=WIDTH):
    return {f"{name}.weight": (outputs, inputs), f"{name}.bias": (outputs,)}


def _norm(name):
    return {f"{name}.weight": (WIDTH,), f"{name}.bias": (WIDTH,)}


def _encoder_shapes(suffix):
    shapes = {"embeddings.word_embeddings.weight": (len(_PIECES), WIDTH)} | _norm("embeddings.LayerNorm")
    for layer in (f"encoder.layer.{index}" for index in range(DEPTH)):
        for name in ("query", "key", "value"):
            shapes |= _dense(f"{layer}.attention.self.{name}{suffix}")
        shapes |= _dense(f"{layer}.attention.output.dense") | _norm(f"{layer}.attention.output.LayerNorm")
        shapes |= _dense(f"{layer}.intermediate.dense", outputs=INNER)
        shapes |= _dense(f"{layer}.output.dense", inputs=INNER) | _norm(f"{layer}.output.LayerNorm")
    return shapes


def _save(folder, config, shapes, seed, dtype):
    random = np.random.RandomState(seed)
    tensors = {
        name: (random.normal(0, 0.2, shape) + name.endswith("LayerNorm.weight")).astype(dtype)
        for name, shape in shapes.items()
    }
    _write(folder / "config.json", _CONFIG | config)
    _write(folder / "tokenizer.json", _tokenizer())
    save_file(tensors, folder / "model.safetensors", {"format": "pt"})
    return folder


def _tokenizer():
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [
            {"id": index, "content": piece, "special": True, **flags} for index, piece in enumerate(_SPECIAL)
        ],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "always", "split": True},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "decoder": None,
        "model": {"type": "Unigram", "unk_id": 3, "vocab": [[piece, -1.0] for piece in _PIECES]},
    }


def _write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")
