"""How the encoders compute."""

from typing import Literal

from assay.config.settings import EnvironmentSettings

Precision = Literal["int8", "float32"]


class EncoderSettings(EnvironmentSettings):
    """int8 is faster and smaller; float32 gives what `transformers` gives."""

    precision: Precision = "int8"
