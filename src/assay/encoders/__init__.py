"""The entailment and embedding models, run as ONNX graphs."""
