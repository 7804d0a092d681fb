"""A sentence-transformers BERT model as a graph, from word vectors to one unit vector."""

from pathlib import Path
from typing import Any

from assay.encoders.graph import integers
from assay.encoders.layers import Layers
from assay.encoders.weights import UnusableModelError, read_json, require

_DEFAULTS = {"position_embedding_type": "absolute", "layer_norm_eps": 1e-12}
_MODULES = {"Transformer", "Pooling", "Normalize"}
_MEAN, _FIRST = "pooling_mode_mean_tokens", "pooling_mode_cls_token"


class Bert:
    """An embedding model's configuration, checked, and the graph that it describes."""

    prefix = "bert."

    def __init__(self, folder: Path) -> None:
        self.config: dict[str, Any] = _DEFAULTS | read_json(folder, "config.json")
        require(self.config, model_type="bert", position_embedding_type="absolute", hidden_act="gelu")
        for module in read_json(folder, "modules.json"):
            if module["type"].rpartition(".")[2] not in _MODULES:
                raise UnusableModelError("encoders.unsupported", setting="module", value=module["type"])
        pooling = read_json(folder, "1_Pooling/config.json")
        modes = [name for name, chosen in pooling.items() if name.startswith("pooling_mode") and chosen]
        if modes not in ([_MEAN], [_FIRST]):
            raise UnusableModelError("encoders.unsupported", setting="pooling", value=", ".join(modes))
        self._averages = modes == [_MEAN]
        trained_length = read_json(folder, "sentence_bert_config.json")["max_seq_length"]
        self.max_tokens = int(min(trained_length, self.config["max_position_embeddings"]))

    def write(self, layers: Layers, words: str) -> str:
        """Add the whole model to the graph."""
        add, weights = layers.graph.add, layers.weights
        table = weights["embeddings.position_embeddings.weight"][: self.max_tokens]
        table = table + weights["embeddings.token_type_embeddings.weight"][0]
        positions = add("Slice", table, integers(0), add("Shape", words, end=1))
        states = layers.normalize(add("Add", words, positions), "embeddings.LayerNorm")
        for index in range(layers.depth):
            states = _layer(layers, states, f"encoder.layer.{index}")
        pooled = add("ReduceMean", states, integers(0)) if self._averages else layers.first_row(states)
        return add("LpNormalization", pooled)


def _layer(layers: Layers, states: str, layer: str) -> str:
    attention = f"{layer}.attention.self"
    queries = layers.split_heads(layers.linear(states, f"{attention}.query", layers.head_width**-0.5))
    keys = layers.split_heads(layers.linear(states, f"{attention}.key"))
    values = layers.split_heads(layers.linear(states, f"{attention}.value"))
    return layers.after_attention(states, layers.attend(layers.match(queries, keys), values), layer)
